package diff

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

func TestWideTablesAreDecided(t *testing.T) {
	for _, columnCount := range []int{1000, 2000, 5000} {
		if testing.Short() && columnCount > 1000 {
			break
		}
		buildColumns := func(occurs string) (columns []string) {
			for index := range columnCount {
				columns = append(columns, buildLeaf(fmt.Sprint("c", index), occurs))
			}
			return columns
		}
		readTable := func(group string, columns ...string) *schema.Schema {
			return readSchema(t, buildRoot("<"+group+">"+strings.Join(columns, "")+"</"+group+">"))
		}
		optionalColumns, requiredColumns := buildColumns(optional), buildColumns("")
		appended, swapped := append(slices.Clone(optionalColumns), buildLeaf("extra", optional)), slices.Clone(optionalColumns)
		swapped[10], swapped[900] = swapped[900], swapped[10]
		ordered, unordered, required := readTable("sequence", optionalColumns...), readTable("all", optionalColumns...), readTable("sequence", requiredColumns...)
		for name, c := range map[string]struct {
			before, after *schema.Schema
			relation      Relation
			changeCount   int
		}{
			"appended to a sequence":       {ordered, readTable("sequence", appended...), Wider, 1},
			"appended to required columns": {required, readTable("sequence", append(requiredColumns, buildLeaf("extra", optional))...), Wider, 1},
			"appended to any order":        {unordered, readTable("all", appended...), Wider, 1},
			"swapped":                      {ordered, readTable("sequence", swapped...), Incomparable, 1},
			"sequence to any order":        {ordered, unordered, Wider, 1},
			"all made optional":            {required, ordered, Wider, columnCount},
		} {
			t.Run(fmt.Sprint(columnCount, " ", name), func(t *testing.T) {
				result := Compare(c.before, c.after)
				if result.Relation() != c.relation || len(result.Changes) != c.changeCount || slices.ContainsFunc(result.Changes, func(c Change) bool { return c.Undecided }) {
					t.Fatalf("actual %s with %d changes, expected %s with %d, all decided", result.Relation(), len(result.Changes), c.relation, c.changeCount)
				}
				assertSymmetric(t, c.before, c.after)
				if result.Changes = result.Changes[:1]; columnCount == 1000 {
					collectWitnesses(t, result)
				}
			})
		}
	}
}

func TestLearnedKeyOnNewElementIsNotBreaking(t *testing.T) {
	after := readSchema(t, buildRoot(buildSequence(buildLeaf("a"), buildLink(optional+` maxOccurs="unbounded"`, idAttribute))))
	after.Keys = []schema.Key{{Element: xmlio.Name{Local: "link"}, Attribute: xmlio.Name{Local: "id"}}}
	if result := Compare(readSchema(t, buildRoot(buildSequence(buildLeaf("a")))), after); result.Relation() != Wider {
		t.Errorf("actual %s, expected wider: %v", result.Relation(), result.Changes)
	}
}
