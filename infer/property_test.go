package infer

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/formats"
	"github.com/xmlearn/xmlearn/schema/schematest"
	"github.com/xmlearn/xmlearn/schema/validate"
)

// readEvidence names the documents after their indexes.
func readEvidence(t *testing.T, documents []string) *corpus.Evidence {
	t.Helper()
	var sources []corpus.Source
	for i, document := range documents {
		sources = append(sources, corpus.FromString(fmt.Sprint(i, ".xml"), document))
	}
	evidence, totals, err := corpus.Of(sources...).Read(t.Context())
	if err != nil || len(totals.Bad) > 0 {
		t.Fatalf("reading: %v, with bad files %v", err, totals.Bad)
	}
	return evidence
}

func learnDefault(t *testing.T, documents []string) *Result {
	t.Helper()
	result, err := Learn(readEvidence(t, documents), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func marshalModel(t *testing.T, s *schema.Schema) []byte {
	t.Helper()
	model, err := s.MarshalModel()
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// forEachCollection runs test on every stride-th seed of each kind of collection. With -short it uses a
// twelfth of those, and no overflowing collection.
func forEachCollection(t *testing.T, stride int, test func(t *testing.T, seed int, documents []string)) {
	if testing.Short() {
		stride *= 12
	}
	for _, c := range collectionKinds {
		if testing.Short() && c.name == "overflowing" {
			continue
		}
		for seed := 0; seed < c.seeds; seed += stride {
			t.Run(fmt.Sprint(c.name, "/", seed), func(t *testing.T) { test(t, seed, c.generate.draw(seed)) })
		}
	}
}

// assertSound checks a schema, and that it accepts the documents once it has been through a model file.
func assertSound(t *testing.T, learned *schema.Schema, documents []string) {
	t.Helper()
	if err := learned.Check(); err != nil {
		t.Fatal(err)
	}
	model := marshalModel(t, learned)
	reread, err := schema.ReadModel(bytes.NewReader(model))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(marshalModel(t, reread), model) {
		t.Error("reading and writing the model changes it")
	}
	for _, s := range []*schema.Schema{learned, reread} {
		validator, err := validate.Compile(s)
		if err != nil {
			t.Fatal(err)
		}
		checker := validator.NewChecker()
		for _, document := range documents {
			err := checker.Check(strings.NewReader(document), func(finding validate.Finding) {
				t.Fatalf("%s: %s, in\n%.2000s", finding.Path, finding.Message, document)
			})
			if err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestSchemaAcceptsItsDocuments(t *testing.T) {
	forEachCollection(t, 1, func(t *testing.T, _ int, documents []string) {
		assertSound(t, learnDefault(t, documents).Schema, documents)
	})
}

func TestOverflowingCollectionsOverflow(t *testing.T) {
	if testing.Short() {
		t.Skip("large input")
	}
	var sequences, values, names bool
	for _, context := range readEvidence(t, collectionGenerator(drawOverflowing).draw(0)).Contexts {
		sequences = sequences || context.Children.Summary != nil
		values = values || context.Text.DistinctValues.Overflowed
		names = names || len(context.Children.Names) > corpus.MaxChildNames
	}
	if !sequences || !values || !names {
		t.Errorf("past their caps: sequences %v, values %v, child names %v", sequences, values, names)
	}
}

// Many seeds share a schema, so that a JVM starts once for them all.
func TestExternalValidatorsAcceptTheDocuments(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a JVM")
	}
	const stride = 8
	for _, c := range collectionKinds {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			var documents []string
			for seed := 0; seed < c.seeds; seed += stride {
				documents = append(documents, c.generate.draw(seed)...)
			}
			assertAcceptedExternally(t, learnWithOptions(t, documents, Options{AllValues: true}).Schema, documents)
		})
	}
}

func assertAcceptedExternally(t *testing.T, s *schema.Schema, documents []string) {
	directory := t.TempDir()
	save := func(name string, data []byte) string {
		path := filepath.Join(directory, name)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	var paths []string
	for i, document := range documents {
		paths = append(paths, save(fmt.Sprint(i, ".xml"), []byte(document)))
	}
	if err := formats.Save(s, directory+"/"); err != nil {
		t.Fatal(err)
	}
	for _, validator := range schematest.ExternalValidators {
		t.Run(validator.Name, func(t *testing.T) {
			if rejected, output := validator.FindRejected(t, filepath.Join(directory, "schema"+validator.Extension), paths...); len(rejected) > 0 {
				messages := output[strings.Index(output, rejected[0]):]
				t.Errorf("%d documents are rejected:\n%.500s\n\nThe first is\n%.2000s", len(rejected), messages, documents[slices.Index(paths, rejected[0])])
			}
		})
	}
}

func TestModelIgnoresOrderNamesAndCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	forEachCollection(t, 4, func(t *testing.T, seed int, documents []string) {
		r := automatatest.NewRand(seed)
		runtime.GOMAXPROCS(1)
		expected := marshalModel(t, learnDefault(t, documents).Schema)
		for _, cores := range []int{1, 2, 7} {
			runtime.GOMAXPROCS(cores)
			// A document that moves gets another name too.
			r.Shuffle(len(documents), func(i, j int) { documents[i], documents[j] = documents[j], documents[i] })
			if actual := marshalModel(t, learnDefault(t, documents).Schema); !bytes.Equal(actual, expected) {
				t.Fatalf("shuffled, on %d cores, the model differs", cores)
			}
		}
	})
}
