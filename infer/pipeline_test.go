package infer

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/xmlearn/xmlearn/infer/internal/content"
	"github.com/xmlearn/xmlearn/infer/internal/refine"
	"github.com/xmlearn/xmlearn/infer/internal/types"
)

func TestNoHTMLPackageIsImported(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	paths := strings.Fields(string(output))
	if !slices.Contains(paths, "github.com/xmlearn/xmlearn/schema/stats") {
		t.Fatalf("expected schema/stats among the dependencies %q", paths)
	}
	for _, path := range paths {
		if strings.HasPrefix(path, "golang.org/x/net/html") { // corpus's XPath library uses its character set tables
			continue
		}
		if slices.Contains(strings.Split(path, "/"), "html") || strings.HasSuffix(path, "/schema/report") {
			t.Errorf("infer depends on %s", path)
		}
	}
}

// A countdownContext is canceled after a number of calls of Err. It records which stage made each call.
type countdownContext struct {
	context.Context
	mutex          sync.Mutex
	remainingCount int
	stages         []string
}

var stagePattern = regexp.MustCompile(`/infer/internal/(\w+)\.`)

func (c *countdownContext) Err() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	stack, stage := make([]byte, 1<<12), ""
	for _, match := range stagePattern.FindAllSubmatch(stack[:runtime.Stack(stack, false)], -1) {
		if stage == "" && string(match[1]) != "util" {
			stage = string(match[1])
		}
	}
	if c.stages, c.remainingCount = append(c.stages, stage), c.remainingCount-1; c.remainingCount < 0 {
		return context.Canceled
	}
	return nil
}

func TestEveryStageCanBeCanceled(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that each run calls Err in the same order
	seeds := []string{`<r code="A-1"><t/><d><t/></d></r>`, `<r code="B-2"><t/><d/><t/><d/></r>`}
	evidence, stages := readEvidence(t, seeds), map[string]bool{}
	for _, options := range []Options{
		{Oracle: newOracle(t, learnDefault(t, seeds).Schema, seeds)},
		{Fit: Loose, Invalid: newSources(`<r code="x"><t/><d/></r>`)},
	} {
		complete := &countdownContext{Context: t.Context(), remainingCount: 1 << 30}
		if _, err := LearnContext(complete, evidence, options); err != nil {
			t.Fatal(err)
		}
		for index, stage := range complete.stages {
			if testing.Short() && stages[stage] {
				continue
			}
			stages[stage] = true
			ctx := &countdownContext{Context: t.Context(), remainingCount: index}
			if result, err := LearnContext(ctx, evidence, options); result != nil || !errors.Is(err, context.Canceled) {
				t.Errorf("canceled at call %d, in %q: actual error %v, expected context.Canceled", index, stage, err)
			}
			if later := ctx.stages[index:]; len(later) > 4 {
				t.Errorf("canceled at call %d, in %q: learning continued in %q", index, stage, later)
			}
		}
	}
	for _, expected := range []string{"contexts", "rules", "values", "content", "probe", "types", "statistics", "refine"} {
		if !stages[expected] {
			t.Errorf("%s is not among the stages that were canceled: %q", expected, slices.Sorted(maps.Keys(stages)))
		}
	}
}

func TestLaterStagesDoNotModifyEarlierResults(t *testing.T) {
	forEachCollection(t, 10, func(t *testing.T, _ int, documents []string) {
		result, first, err := runPipeline(t.Context(), readEvidence(t, documents), Options{}, refine.Constraints{})
		if err != nil {
			t.Fatal(err)
		}
		expected := marshalModel(t, result.Schema)
		models, _, err := content.Learn(t.Context(), first.ListBuilders(), content.Chain)
		if err != nil {
			t.Fatal(err)
		}
		definitions := types.Define(first.SelectedRules, models)
		for range 2 {
			again, err := types.BuildGrammar(t.Context(), first.SelectedRules, definitions)
			if err != nil || !bytes.Equal(marshalModel(t, again.Schema), expected) {
				t.Fatalf("the same inputs give another schema, or the error %v", err)
			}
		}
	})
}

func TestResultRetainsNoIntermediateResult(t *testing.T) {
	result, grammar, err := runPipeline(t.Context(), readEvidence(t, toDocuments("ab abb")), Options{}, refine.Constraints{})
	if err != nil {
		t.Fatal(err)
	}
	root := grammar.Definitions[0][0]
	selector, builder, candidate := weak.Make(grammar.Selector), weak.Make(root.Builder), weak.Make(root.Rules[0])
	runtime.GC()
	if selector.Value() != nil || builder.Value() != nil || candidate.Value() != nil {
		t.Error("the selector, a content builder or a candidate rule is still reachable")
	}
	if actual := result.Account().Documents; actual != 2 {
		t.Errorf("the account has %d documents, expected 2", actual)
	}
}
