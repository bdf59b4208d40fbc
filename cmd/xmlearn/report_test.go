package main

import (
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// writePrivateDocuments returns a directory of documents with personCount distinct sets of values.
func writePrivateDocuments(t *testing.T, personCount int) string {
	directory := t.TempDir()
	for i := range 100 {
		document := fmt.Sprintf(`<customer email="ann%d@example.org" status="%s">
  <address>%[1]d Acacia Avenue</address>
  <note>Confidential: owes %[1]d pounds</note>
  <bio title="&lt;script>alert(%[1]d)&lt;/script>"><![CDATA[<script>alert(%[1]d)</script>]]><b/></bio>
</customer>`, i%personCount, []string{"active", "closed"}[i%2])
		if i == 0 {
			document = strings.Replace(document, "<note>", `<note flag="Dr Watson">`, 1)
		}
		if err := os.WriteFile(filepath.Join(directory, fmt.Sprint("client-", i, ".xml")), []byte(document), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return directory
}

func TestOnlyExamplesShowPrivateValues(t *testing.T) {
	private := []string{"@example.org", "Acacia Avenue", "Confidential", "<script>alert(", "Dr Watson", "client-0.xml"}
	// A few values look like an enumeration, and many are more than evidence keeps.
	for _, personCount := range []int{3, 100} {
		documents, out := writePrivateDocuments(t, personCount), t.TempDir()
		outputs := map[string]string{}
		for _, flags := range [][]string{{"--explain"}, {"-o", out + "/"}, {"--examples", "-o", filepath.Join(out, "examples.html")}} {
			output, err := exec.Command("xmlearn", append([]string{"infer", documents}, flags...)...).CombinedOutput()
			if err != nil {
				t.Fatalf("%v: %s", err, output)
			}
			outputs["infer "+flags[0]] = string(output)
		}
		files, _ := os.ReadDir(out)
		for _, file := range files {
			content, err := os.ReadFile(filepath.Join(out, file.Name()))
			if err != nil {
				t.Fatal(err)
			}
			outputs[file.Name()] = string(content)
		}
		if !strings.Contains(outputs["schema.html"], "closed") || strings.Count(outputs["examples.html"], "<script") != 1 {
			t.Errorf("%d people: the report lacks an enumeration, or has a script that is not its own", personCount)
		}
		for name, content := range outputs {
			for _, value := range private {
				if shown := strings.Contains(html.UnescapeString(content), value); shown != (name == "examples.html") {
					t.Errorf("%d people: %s shows %q: %t", personCount, name, value, shown)
				}
			}
			if name != "examples.html" && strings.Contains(content, "alert") {
				t.Errorf("%d people: %s has an escaped script", personCount, name)
			}
		}
	}
}
