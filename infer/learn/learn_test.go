package learn_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/infer/learn"
	"github.com/xmlearn/xmlearn/infer/oracle"
	"github.com/xmlearn/xmlearn/infer/pac"
)

func TestEveryAlgorithmStopsWhenCanceled(t *testing.T) {
	treePath := filepath.Join(t.TempDir(), "tree.json")
	const leaf = `{"format": "xmlearn-automaton", "version": 1, "alphabet": ["a"], "trees": {"states": 1, "accepting": [0], "rules": [{"symbol": 0, "to": 0}]}}`
	if err := os.WriteFile(treePath, []byte(leaf), 0o666); err != nil {
		t.Fatal(err)
	}
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	passiveNames, activeNames := learn.ListAlgorithms()
	for _, name := range append(passiveNames, activeNames...) {
		for ctx, expected := range map[context.Context]error{t.Context(): nil, canceled: context.Canceled} {
			options := learn.Options{Algorithm: name, SamplePath: "-", Stdin: strings.NewReader("+ a\n- b\n"), Target: "ab"}
			if name == "tree" {
				options.Target = treePath
			}
			if _, err := learn.Run(ctx, options); !errors.Is(err, expected) {
				t.Errorf("%s: got %v, expected %v", name, err, expected)
			}
		}
	}
}

func TestInvalidOptionsGiveAnOptionError(t *testing.T) {
	for expected, options := range map[string]learn.Options{
		`algorithm "ttt"`:   {Algorithm: "ttt"},
		"target or oracle":  {Algorithm: "lstar"},
		"oracle requires":   {Algorithm: "lstar", Oracle: &oracle.Program{}},
		"target: column 3":  {Algorithm: "lstar", Target: "(a"},
		"alphabet: column":  {Algorithm: "rpni", Alphabet: "[a"},
		"alphabet cannot":   {Algorithm: "tree", Target: "a.json", Alphabet: "a"},
		"epsilon is 0":      {Algorithm: "lstar", Target: "a", Sampling: &pac.Sampler{}},
		`alphabet has "f/x`: {Algorithm: "tree", Oracle: &oracle.Program{}, Sampling: &pac.Sampler{}, Alphabet: "f/x"},
	} {
		_, err := learn.Run(t.Context(), options)
		if _, ok := errors.AsType[learn.OptionError](err); !ok || !strings.HasPrefix(err.Error(), expected) {
			t.Errorf("got %v, expected an OptionError that starts with %s", err, expected)
		}
	}
}
