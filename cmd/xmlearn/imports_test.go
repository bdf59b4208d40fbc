package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// allowedImports lists what each directory may import from the others, as docs/architecture.md does.
var allowedImports = map[string][]string{
	"automata": nil,
	"xmlio":    {"automata"},
	"schema":   {"automata", "xmlio"},
	"corpus":   {"xmlio", "schema/datatype"},
	"infer":    {"automata", "xmlio", "schema", "corpus"},
	"cmd":      {"automata", "xmlio", "schema", "corpus", "infer"},
	"bench":    {"automata", "xmlio", "schema", "corpus", "infer"},
}

// learners are independent of XML, so of the other directories they may import only automata.
var learners = strings.Fields("active edsm gold krpni lstar nlstar pac passive rpni treemat internal/merging internal/notation internal/observation internal/samples internal/wordutil")

func isWithin(path string, directories ...string) bool {
	return slices.ContainsFunc(directories, func(directory string) bool { return strings.HasPrefix(path+"/", directory+"/") })
}

func TestImportsRespectLayering(t *testing.T) {
	const module = "github.com/xmlearn/xmlearn/"
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		importer := strings.TrimPrefix(paths[0], module)
		directory, subpath, _ := strings.Cut(importer, "/")
		allowed := append([]string{directory}, allowedImports[directory]...)
		if directory == "infer" && isWithin(subpath, learners...) {
			allowed = []string{"automata"}
			for _, learner := range learners {
				allowed = append(allowed, "infer/"+learner)
			}
		}
		if importer == "corpus/check" {
			allowed = append(allowed, "schema/validate", "schema/findings")
		}
		for _, path := range paths[1:] {
			if imported, inModule := strings.CutPrefix(path, module); inModule {
				if checked++; !isWithin(imported, allowed...) {
					t.Errorf("%s imports %s", importer, imported)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("found no imports to check")
	}
}

func TestInferenceDoesNotDependOnHTML(t *testing.T) {
	dependencies, err := exec.Command("go", "list", "-deps", "../../infer", "../../infer/drift").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range strings.Fields(string(dependencies)) {
		if isWithin(path, "html/template", "github.com/xmlearn/xmlearn/schema/report") {
			t.Errorf("infer or infer/drift depends on %s", path)
		}
	}
}
