package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/schema/diff"
)

// writeSampleCollection writes documents from a source with a long tail of rare children, with edit applied.
func writeSampleCollection(t *testing.T, random *rand.Rand, edit *strings.Replacer) string {
	t.Helper()
	directory, names := t.TempDir(), rand.NewZipf(random, 1.5, 1, 200)
	for i := range 60 {
		document := fmt.Sprintf(`<order id="%d"><price>%d.50</price><extras><x%d/></extras></order>`, i, random.IntN(99), names.Uint64())
		if err := os.WriteFile(filepath.Join(directory, fmt.Sprint(i, ".xml")), []byte(edit.Replace(document)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return directory
}

func TestOnlyNewSideDeviationsAreBreaking(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var someGifts []string
	for _, digit := range "0123" {
		someGifts = append(someGifts, string(digit)+`">`, string(digit)+`" gift="true">`)
	}
	plain, varied := writeSampleCollection(t, random, strings.NewReplacer()), writeSampleCollection(t, random, strings.NewReplacer(someGifts...))
	for _, c := range []struct {
		older, newer, summary string
		expected              error
	}{
		{plain, varied, "wider: 1 change, 1 breaking", commandline.ErrInvalid},
		{varied, plain, "narrower: 1 change, 0 breaking", nil},
	} {
		var output strings.Builder
		app := newApp()
		app.Writer, app.ErrWriter = io.Discard, &output
		err := app.Run([]string{"xmlearn", "diff", "--fail-on", "breaking", c.older, c.newer})
		if !errors.Is(err, c.expected) || !strings.HasPrefix(output.String(), c.summary) {
			t.Errorf("actual %v and %q, expected %v and %q", err, &output, c.expected, c.summary)
		}
	}
}

func TestDriftSeparatesChangeFromSamplingError(t *testing.T) {
	for name, c := range map[string]struct{ edit, expected []string }{
		"one source":      {nil, []string{"equal"}},
		"a new attribute": {[]string{"<price>", `<price unit="EUR">`}, []string{"incomparable", "order/price attribute-added", "order/price attribute-required"}},
		"a new datatype":  {[]string{".50", ",50"}, []string{"incomparable", "order/price value-changed", "order/price value-changed"}},
		"a renamed child": {[]string{"price", "cost"}, []string{"incomparable", "order element-added", "order element-removed"}},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(5) {
				if testing.Short() && seed > 0 {
					break
				}
				random := rand.New(rand.NewPCG(seed, 0))
				older, newer := writeSampleCollection(t, random, strings.NewReplacer()), writeSampleCollection(t, random, strings.NewReplacer(c.edit...))
				var stdout, output strings.Builder
				app := newApp()
				app.Writer, app.ErrWriter = &stdout, &output
				err := app.Run([]string{"xmlearn", "diff", "--format", "json", older, newer})
				var report struct {
					Relation           diff.Relation
					Changes, Explained []diff.Change
				}
				if err := json.Unmarshal([]byte(stdout.String()), &report); err != nil {
					t.Fatalf("%v: %s", err, &output)
				}
				actual := []string{string(report.Relation)}
				for _, change := range report.Changes {
					actual = append(actual, change.Path+" "+string(change.Code))
				}
				if !slices.Equal(actual, c.expected) || len(report.Explained) == 0 || (err == nil) != (c.edit == nil) {
					t.Errorf("seed %d: actual %q, %d explained and %v; expected %q and some explained", seed, actual, len(report.Explained), err, c.expected)
				}
			}
		})
	}
}
