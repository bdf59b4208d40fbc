package corpus

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/corpus/internal/accumulator"
	"github.com/xmlearn/xmlearn/xmlio"
)

// readInChunks is like Read, but reads the sources sequentially, so that all other cores are idle.
func readInChunks(t *testing.T, chunkSize int, sources ...Source) *Evidence {
	t.Helper()
	collector := &accumulator.Collector{}
	c := &Collection{Scanning: xmlio.Options{ChunkSize: chunkSize}}
	consumer := taskConsumer{pass: &pass{Collection: c, progress: &Progress{}, semaphore: xmlio.NewSemaphore(3)}, worker: collectorWorker{collector}}
	for _, source := range sources {
		content, _ := source.Open()
		if err := consumer.readDocuments(source.Name, content); err != nil || len(consumer.totals.Bad) > 0 {
			t.Fatal(err, consumer.totals.Bad)
		}
	}
	return collector.Flush()
}

func TestChunkedDocumentGivesTheSameEvidence(t *testing.T) {
	forEachCollection(t, func(t *testing.T, g generator, documents []document) {
		chunkSize := 64 + len(documents[0].text)/(10+g.IntN(10))
		expectEqual(t, "evidence", computeReferenceEvidence(documents), readInChunks(t, chunkSize, shuffleCopy(g, listSources(documents))...))
	})
}

func TestChunkedStreamGivesTheSameEvidence(t *testing.T) {
	forEachCollection(t, func(t *testing.T, _ generator, documents []document) {
		var stream strings.Builder
		for _, d := range documents {
			fmt.Fprintln(&stream, `<?xml version="1.0"?>`+d.text)
		}
		source := FromString("log", stream.String())
		expectEqual(t, "evidence", mustRead(t, 1, source), readInChunks(t, 64+stream.Len()/12, source))
	})
}

func TestAbsenceInChunkedDocumentHasALine(t *testing.T) {
	source := FromString("log", strings.Repeat(`<?xml version="1.0"?><all><r a="1"/></all>`+"\n", MaxLocations)+
		`<?xml version="1.0"?><all>`+strings.Repeat("\n<r/>", 500)+"</all>")
	expectEqual(t, "evidence", mustRead(t, 1, source), readInChunks(t, 100, source))
}
