package infer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/schema/validate"
)

func formatColumns(count int) string {
	var columns strings.Builder
	for i := range count {
		fmt.Fprintf(&columns, "<c%d>1</c%[1]d>", i)
	}
	return columns.String()
}

func TestRecurringNamesAreNotMapKeys(t *testing.T) {
	if testing.Short() {
		t.Skip("large input")
	}
	formatTable := func(columnCount int) []string {
		return []string{"<t>" + strings.Repeat("<row>"+formatColumns(columnCount)+"</row>", 3) + "</t>"}
	}
	var messages, batches []string
	for kind := range 500 {
		body := fmt.Sprintf("<body><c%d>1</c%[1]d><d%[1]d/><e%[1]d/></body>", kind)
		messages = append(messages, slices.Repeat([]string{fmt.Sprintf("<m%d>%s</m%[1]d>", kind, body)}, 3)...)
		batches = append(batches, fmt.Sprintf("<m%d>%s%[2]s</m%[1]d>", kind, body))
	}
	for name, documents := range map[string][]string{
		"2,000 columns":        formatTable(2000),
		"columns past the cap": formatTable(corpus.MaxChildNames + 1),
		"500 message kinds":    messages,
		"a file for each kind": batches,
	} {
		t.Run(name, func(t *testing.T) {
			learned := learnDefault(t, documents).Schema
			assertSound(t, learned, documents)
			validator, err := validate.Compile(learned)
			if err != nil {
				t.Fatal(err)
			}
			misspelled := strings.NewReplacer("<c0>", "<x0>", "</c0>", "</x0>").Replace(documents[0])
			if findings, err := validator.Check(t.Context(), strings.NewReader(misspelled)); err != nil || len(findings) == 0 {
				t.Errorf("a misspelled name gives findings %v and error %v", findings, err)
			}
		})
	}
}

func TestThousandsOfSingletonNamesAreMapKeys(t *testing.T) {
	learned := learnDefault(t, []string{"<index>" + formatColumns(1500) + "</index>"}).Schema
	if model := string(marshalModel(t, learned)); strings.Contains(model, "c1499") {
		t.Error("the model contains the key c1499")
	}
}
