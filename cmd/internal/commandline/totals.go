package commandline

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer"
)

// ErrNoFiles means that the inputs contain no file to read.
var ErrNoFiles = errors.New("no documents")

// GenerateManifestName is the file in which generate lists its outputs. The whole name is its
// extension, so that [CheckTotals] can exclude it from the skipped files.
const GenerateManifestName = ".xmlearn-manifest"

// CheckTotals takes the totals and err of a pass over collection. It returns an error if the pass
// failed or found no file, and otherwise reports the files that the globs skipped.
func CheckTotals(c *cli.Context, collection *corpus.Collection, totals corpus.Totals, err error) error {
	delete(totals.Skipped, GenerateManifestName)
	extensions := slices.SortedFunc(maps.Keys(totals.Skipped), func(a, b string) int {
		return cmp.Or(totals.Skipped[b]-totals.Skipped[a], cmp.Compare(a, b))
	})
	switch skippedCount, skipped := formatSkipped(extensions, totals.Skipped); {
	case errors.Is(err, corpus.ErrNoMatch):
		return fmt.Errorf("--select %q matches no element in %s", collection.Select, FormatCount(totals.Files, "file"))
	case err != nil:
		return err
	case totals.Files+len(totals.Bad) == 0:
		reason, advice := "there is no .xml file", ""
		if len(collection.Include)+len(collection.Exclude) > 0 {
			reason = "the globs match no file"
		}
		if skippedCount > 0 { // Only '*' matches a file without an extension, so suggest any other first.
			advice = fmt.Sprintf(", only %s; select such files with --include '*%s'", skipped, cmp.Or(extensions...))
		}
		return fmt.Errorf("%w: %s in %s%s", ErrNoFiles, reason, strings.Join(collection.Paths, ", "), advice)
	case skippedCount > 0 && !c.Bool("quiet"):
		PrintStatus(c.App, "Skipped %s: %s.", FormatCount(skippedCount, "other file"), skipped)
	}
	return nil
}

// formatSkipped returns the sum of counts, and a list such as "12 .svg, 1 .txt".
func formatSkipped(extensions []string, counts map[string]int) (fileCount int, list string) {
	const maxListedCount = 5
	var items []string
	for i, extension := range extensions {
		if fileCount += counts[extension]; i < maxListedCount {
			items = append(items, fmt.Sprintf("%d %s", counts[extension], cmp.Or(extension, "without an extension")))
		} else if i == maxListedCount {
			items = append(items, "and more")
		}
	}
	return fileCount, strings.Join(items, ", ")
}

// PrintBadFiles prints the location and the error of each bad file, and returns a count such as
// "2 bad documents of 9".
func PrintBadFiles(app *cli.App, totals corpus.Totals) string {
	for _, file := range totals.Bad {
		PrintStatus(app, "%v", file)
	}
	return fmt.Sprintf("%s of %d", FormatCount(len(totals.Bad), "bad document"), len(totals.Bad)+totals.Documents)
}

// CheckBadFiles prints the bad files, and returns an error if there is one and --skip-bad is unset.
// With no good document and no evidence file, skipping cannot help, and [CheckEvidence] fails instead.
func CheckBadFiles(c *cli.Context, totals corpus.Totals, shardCount int) error {
	count := PrintBadFiles(c.App, totals)
	if len(totals.Bad) == 0 || c.Bool("skip-bad") || totals.Documents+shardCount == 0 {
		return nil
	}
	return fmt.Errorf("%s, so nothing was written; --skip-bad learns from the rest", count)
}

// CheckEvidence returns an error if evidence is empty, and otherwise logs the read stage.
func CheckEvidence(c *cli.Context, evidence *corpus.Evidence, skippedCount int, duration time.Duration) error {
	if evidence.Documents == 0 {
		return fmt.Errorf("%w: %s and no good one", infer.ErrNoDocuments, FormatCount(skippedCount, "bad document"))
	}
	summary := FormatCount(evidence.Documents, "document") + ", " + FormatCount(len(evidence.Contexts), "context")
	printStage(c, infer.Stage{Name: "read", Summary: summary, Duration: duration})
	return nil
}
