package commandline

import (
	"fmt"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer"
	"github.com/xmlearn/xmlearn/schema/formats"
	"github.com/xmlearn/xmlearn/schema/relaxng"
	"github.com/xmlearn/xmlearn/schema/report"
)

// An InferJob infers a schema from collected evidence, writes the outputs and prints a summary.
type InferJob struct {
	Evidence     *corpus.Evidence
	SkippedCount int // the number of bad documents
	Outputs      Outputs
	Destination  Destination
	IsRemote     bool // an output is a URL, which xmlearn cannot read, so no next step is suggested
	// Examples, if not nil, is the source of the sample values in the HTML report.
	Examples *corpus.Collection
	// Learn infers the schema. queryCount is 0 without an oracle.
	Learn func() (result *infer.Result, queryCount int, err error)
}

// Run skips inference if all outputs are evidence files, and prints the schema if there is no output.
func (job InferJob) Run(c *cli.Context) error {
	sources := FormatCount(job.Evidence.Documents, "document")
	if job.SkippedCount > 0 {
		sources += ", skipping " + FormatCount(job.SkippedCount, "bad document")
	}
	if len(job.Outputs.Evidence) > 0 && len(job.Outputs.Schemas) == 0 {
		written, err := job.Destination.Write(c.App, job.Outputs, formats.Subject{}, job.Evidence)
		if err == nil {
			PrintStatus(c.App, "Read %s; wrote %s.", sources, written)
		}
		return err
	}
	result, queryCount, err := job.Learn()
	if err != nil {
		return printHintErrors(c, err)
	}
	printDiagnostics(c, result, job.Outputs)
	if queryCount > 0 {
		sources = FormatCount(queryCount, "answer") + " of the oracle and " + sources
	}
	summary := fmt.Sprintf("Learned %s from %s", FormatCount(len(result.Schema.Types), "type"), sources)
	if job.Outputs.IsEmpty() {
		if _, err := c.App.Writer.Write(relaxng.WriteCompact(result.Schema)); err != nil {
			return err
		}
	} else {
		start := time.Now()
		written, err := job.writeOutputs(c, result)
		if err != nil {
			return err
		}
		printStage(c, infer.Stage{Name: "write", Summary: written, Duration: time.Since(start)})
		summary += "; wrote " + written
	}
	PrintStatus(c.App, "%s.", summary)
	if queryCount == 0 { // RejectionEstimate ignores the generalizations made by oracle queries.
		PrintStatus(c.App, "%s", result.RejectionEstimate)
	}
	if !job.IsRemote {
		PrintStatus(c.App, "%s", formatNextSteps(job.Outputs.Schemas))
	}
	return nil
}

// writeOutputs computes the statistics only if an HTML report will show them.
func (job InferJob) writeOutputs(c *cli.Context, result *infer.Result) (written string, err error) {
	subject := formats.Subject{Schema: result.Schema}
	if job.Outputs.HasReport() && len(result.Schema.Types) <= report.MaxTypeCount {
		if job.Examples == nil {
			subject.Account = result.Account()
		} else if subject.Account, err = result.AccountWithExamples(c.Context, job.Examples); err != nil {
			return "", err
		}
	}
	return job.Destination.Write(c.App, job.Outputs, subject, job.Evidence)
}
