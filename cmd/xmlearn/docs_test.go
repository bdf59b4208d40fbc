package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/urfave/cli/v2"
)

// readDocPages returns the text of the README and of each page of the manual, by path.
func readDocPages(t *testing.T) map[string]string {
	paths, err := filepath.Glob(resolveProjectPath(t, "docs/*.md"))
	if err != nil || len(paths) == 0 {
		t.Fatal("found no pages: ", err)
	}
	texts := map[string]string{}
	for _, path := range append(paths, resolveProjectPath(t, "README.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return texts
}

func findCodeBlocks(page, language string) (all []string) {
	for _, found := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		all = append(all, found[1])
	}
	return all
}

// copyTestdata returns a new directory with a copy of the project's testdata in it.
func copyTestdata(t *testing.T) string {
	directory := t.TempDir()
	if err := os.CopyFS(filepath.Join(directory, "testdata"), os.DirFS(resolveProjectPath(t, "testdata"))); err != nil {
		t.Fatal(err)
	}
	return directory
}

func TestConsoleBlocksMatchOutput(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands in the docs need sh")
	}
	for path, page := range readDocPages(t) {
		transcript := strings.Join(findCodeBlocks(page, "console"), "")
		if transcript == "" {
			continue
		}
		directory := copyTestdata(t)
		for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(transcript, -1)[1:] {
			line, expected, _ := strings.Cut(step, "\n")
			command := exec.Command("sh", "-c", line)
			command.Dir = directory
			actual, _ := command.CombinedOutput() // several examples exit with 1
			if diff := cmp.Diff(expected, string(actual)); diff != "" {
				t.Errorf("%s: %s (-documented +actual):\n%s", filepath.Base(path), line, diff)
			}
		}
	}
}

func TestDocumentedFlagsMatchCommands(t *testing.T) {
	app, manual := newApp(), ""
	for path, page := range readDocPages(t) {
		manual += page
		unquoted := regexp.MustCompile(`'.*?'`).ReplaceAllString(strings.Join(findCodeBlocks(page, "sh"), ""), "")
		for _, used := range regexp.MustCompile(`\bxmlearn (\w+) ([^#|\n]*)`).FindAllStringSubmatch(unquoted, -1) {
			for _, flag := range regexp.MustCompile(`(?:^| )--?(\w[\w-]*)`).FindAllStringSubmatch(used[2], -1) {
				command := app.Command(used[1])
				if command == nil || !slices.ContainsFunc(command.Flags, func(f cli.Flag) bool { return slices.Contains(f.Names(), flag[1]) }) {
					t.Errorf("%s: unknown flag %s in %s", filepath.Base(path), flag[0], used[0])
				}
			}
		}
	}
	for _, command := range app.Commands {
		for _, flag := range command.Flags {
			if !strings.Contains(manual, "--"+flag.Names()[0]) {
				t.Errorf("no page documents --%s of %s", flag.Names()[0], command.Name)
			}
		}
	}
}

func TestDocLinksResolve(t *testing.T) {
	texts := readDocPages(t)
	for path, page := range texts {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`).FindAllStringSubmatch(page, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(link[2], "-", "[ -]") + `$`)
			if _, err := os.Stat(target); err != nil || link[2] != "" && !heading.MatchString(strings.NewReplacer("`", "", ":", "", "'", "").Replace(texts[target])) {
				t.Errorf("%s: %s is a broken link", filepath.Base(path), link[0])
			}
		}
	}
}

func TestLibraryExampleRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	directory := copyTestdata(t)
	program := filepath.Join(directory, "main.go")
	if err := os.WriteFile(program, []byte(findCodeBlocks(readDocPages(t)[resolveProjectPath(t, "docs/library.md")], "go")[0]), 0o666); err != nil {
		t.Fatal(err)
	}
	binary := filepath.Join(directory, "program.exe")
	if output, err := exec.Command("go", "build", "-o", binary, program).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	command := exec.Command(binary, "testdata/orders", "testdata/new-orders/1027.xml", "testdata/schemas/note-1.dtd")
	command.Dir = directory
	output, err := command.CombinedOutput()
	if err != nil || !regexp.MustCompile(`\A2 not-enumerated .*\n3 invalid-value .*\n6 missing-element .*\nincomparable\n\z`).Match(output) {
		t.Errorf("%v: %s", err, output)
	}
}
