package corpus

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/corpus/internal/accumulator"
	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/xmlio"
)

const seedCount = 6

// shortSeedCount replaces seedCount in the property tests under -short.
const shortSeedCount = 1

// forEachCollection checks a property on seeded collections of every kind.
func forEachCollection(t *testing.T, check func(t *testing.T, g generator, documents []document)) {
	runCount := seedCount
	if testing.Short() {
		runCount = shortSeedCount
	}
	for kind, generateRoot := range documentGenerators {
		for seed := range runCount {
			t.Run(fmt.Sprint(kind, "/", seed), func(t *testing.T) {
				g := generator{automatatest.NewRand(seed)}
				check(t, g, g.generateCollection(generateRoot))
			})
		}
	}
}

func listSources(documents []document) (sources []Source) {
	for _, d := range documents {
		sources = append(sources, d.Source)
	}
	return sources
}

func readWithWorkers(t testing.TB, workers int, sources []Source) (*Evidence, []*BadFile) {
	t.Helper()
	result, totals, err := (&Collection{Sources: sources, Jobs: workers}).Read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result, totals.Bad
}

func mustRead(t testing.TB, workers int, sources ...Source) *Evidence {
	t.Helper()
	result, bad := readWithWorkers(t, workers, sources)
	if len(bad) > 0 {
		t.Fatal(bad[0])
	}
	return result
}

// readTexts reads documents that are named by their index.
func readTexts(t *testing.T, texts ...string) *Evidence {
	t.Helper()
	var sources []Source
	for i, text := range texts {
		sources = append(sources, FromString(fmt.Sprint(i), text))
	}
	return mustRead(t, 1, sources...)
}

func mergeAll(parts ...*Evidence) *Evidence {
	sum := &Evidence{}
	for _, part := range parts {
		sum.Merge(part)
	}
	return sum
}

func expectEqual[T any](t *testing.T, description string, expected, actual T) {
	t.Helper()
	if found := findDifference(reflect.ValueOf(expected), reflect.ValueOf(actual)); found != "" {
		t.Fatal(description + found)
	}
}

// findDifference describes one difference between two values, treating nil as empty.
// Package cmp is too slow on this much data.
func findDifference(expected, actual reflect.Value) string {
	switch kind := expected.Kind(); {
	case kind != actual.Kind():
	case kind == reflect.Pointer:
		return findDifference(expected.Elem(), actual.Elem())
	case kind == reflect.Struct:
		for i := range expected.NumField() {
			if found := findDifference(expected.Field(i), actual.Field(i)); found != "" {
				return "." + expected.Type().Field(i).Name + found
			}
		}
		return ""
	case kind == reflect.Map || kind == reflect.Slice || kind == reflect.Array:
		if expected.Len() == actual.Len() {
			return findItemDifference(expected, actual)
		}
	case kind == reflect.Invalid || expected.Equal(actual):
		return ""
	}
	return fmt.Sprintf(": got %.500s, expected %.500s", fmt.Sprint(actual), fmt.Sprint(expected))
}

func findItemDifference(expected, actual reflect.Value) string {
	getActualItem := actual.MapIndex
	if actual.Kind() != reflect.Map {
		getActualItem = func(index reflect.Value) reflect.Value { return actual.Index(int(index.Int())) }
	}
	for key, item := range expected.Seq2() {
		if found := findDifference(item, getActualItem(key)); found != "" {
			return fmt.Sprintf("[%v]%s", key, found)
		}
	}
	return ""
}

func TestReadMatchesReferenceForAnyOrderAndWorkerCount(t *testing.T) {
	forEachCollection(t, func(t *testing.T, g generator, documents []document) {
		expected := computeReferenceEvidence(documents)
		for _, workers := range []int{1, 2, 5} {
			expectEqual(t, fmt.Sprint(workers, " workers"), expected, mustRead(t, workers, shuffleCopy(g, listSources(documents))...))
		}
	})
}

func TestMergeIsAssociativeAndCommutative(t *testing.T) {
	forEachCollection(t, func(t *testing.T, g generator, documents []document) {
		var shards [3][]Source
		for _, d := range documents {
			shard := &shards[g.IntN(len(shards))]
			*shard = append(*shard, d.Source)
		}
		a, b, c := mustRead(t, 1, shards[0]...), mustRead(t, 1, shards[1]...), mustRead(t, 1, shards[2]...)
		whole := mustRead(t, 1, listSources(documents)...)
		expectEqual(t, "(a+b)+c", whole, mergeAll(a, b, c))
		expectEqual(t, "a+(b+c)", whole, mergeAll(a, mergeAll(b, c)))
		expectEqual(t, "(c+a)+b", whole, mergeAll(c, a, b))
		expectEqual(t, "a after being merged", mustRead(t, 1, shards[0]...), a)
	})
}

func TestBadFilesDoNotAffectEvidence(t *testing.T) {
	forEachCollection(t, func(t *testing.T, g generator, documents []document) {
		var good, all []Source
		for _, d := range documents {
			if g.IntN(3) > 0 {
				good, all = append(good, d.Source), append(all, d.Source)
			} else {
				all = append(all, FromString(d.Name, pick(g, d.text[:g.IntN(len(d.text))], d.text+"<second/>")))
			}
		}
		actual, bad := readWithWorkers(t, 1+g.IntN(2), all)
		expectEqual(t, "bad files", len(all)-len(good), len(bad))
		expectEqual(t, "evidence", mustRead(t, 1, good...), actual)
	})
}

// The properties above test a limit only if some collections exceed it and some do not.
func TestCollectionsCoverBothSidesOfEachLimit(t *testing.T) {
	for kind, exceedsLimit := range map[string]func(*Context) bool{
		"distinct values": func(c *Context) bool { return c.Text.DistinctValues.Overflowed },
		"masks":           func(c *Context) bool { return c.Text.Masks.Overflowed },
		"child names":     func(c *Context) bool { return len(c.Children.Names) > MaxChildNames },
		"sample":          func(c *Context) bool { return c.Children.Summary != nil },
	} {
		outcomes := map[bool]bool{}
		for seed := range seedCount {
			documents := generator{automatatest.NewRand(seed)}.generateCollection(documentGenerators[kind])
			contexts := slices.Collect(maps.Values(mustRead(t, 1, listSources(documents)...).Contexts))
			outcomes[slices.ContainsFunc(contexts, exceedsLimit)] = true
		}
		expectEqual(t, kind, map[bool]bool{false: true, true: true}, outcomes)
	}
}

func TestShorteningPreservesBigramsAndCounts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		last := rapid.Int32Range(0, 5).Draw(t, "last child")
		sequence := rapid.SliceOfN(rapid.Int32Range(0, last), rapid.IntRange(0, 100).Draw(t, "length"), -1).Draw(t, "sequence")
		expected, actual := computeReferenceSummary(sequence), computeReferenceSummary(new(evidence.Shortener).RemoveCycles(slices.Clone(sequence)))
		ignoreCounts := func(int, int) bool { return true }
		if !maps.EqualFunc(expected.Bigrams, actual.Bigrams, ignoreCounts) || !maps.Equal(expected.Counts, actual.Counts) {
			t.Fatalf("got %v, expected %v", actual, expected)
		}
	})
}

func buildPath(locals ...string) (path Path) {
	for _, local := range locals {
		path = path.Child(Label{Name: xmlio.Name{Local: local}})
	}
	return path
}

func TestRepeatedPairIsShortenedToThreeRepetitions(t *testing.T) {
	var glossaries []string
	for _, terms := range []int{5, accumulator.InitialShortenThreshold/2 + 1, 10_000} {
		glossaries = append(glossaries, "<g>"+strings.Repeat("<t/><d/>", terms)+"</g>")
	}
	sample := readTexts(t, glossaries...).Contexts[buildPath("g")].Children.Sample
	expectEqual(t, "sequences", []Sequence{"\x01\x00\x01\x00\x01\x00"}, slices.Collect(maps.Keys(sample)))
}

func TestADefaultedAttributeHasAValueAndIsAbsent(t *testing.T) {
	e := readTexts(t, "<!DOCTYPE r [<!ATTLIST e a CDATA 'd'>]><r><e a='w'/>\n<e/></r>")
	a := e.Contexts[buildPath("r", "e")].Attributes[xmlio.Name{Local: "a"}]
	expectEqual(t, "absent", Support{Documents: 1, Occurrences: 1, Locations: []Location{newLocation("0", 2)}}, a.Absent)
	expectEqual(t, "distinct values", []string{"d", "w"}, slices.Sorted(maps.Keys(a.DistinctValues.Members)))
}

func TestAnUnreadEntityMakesAValueText(t *testing.T) {
	text := readTexts(t, "<!DOCTYPE r SYSTEM 'r.dtd'><r>1&more;</r>").Contexts[buildPath("r")].Text
	if !text.Forms[datatype.FormText].IsObserved() || !text.DistinctValues.Overflowed || !text.Masks.Overflowed {
		t.Errorf("got %+v, expected text with overflowed sets", text)
	}
}

func TestComputeMask(t *testing.T) {
	for value, expected := range map[string]string{
		"GZ-4841": "AA-9999", "v1.2": "a9.9", "AB1234": "AA9999", "12345678": "99999999",
		"00c0ffee": "ffffffff", "00C0-FFEE": "FFFF-FFFF", "00c0FFEE": "99a9AAAA", "a b": "", "é": "",
	} {
		expectEqual(t, value, expected, string(evidence.ComputeMask([]byte(value), new([MaxValueBytes]byte))))
	}
}
