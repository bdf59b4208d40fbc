package statistics

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/stats"
	"github.com/xmlearn/xmlearn/xmlio"
)

const (
	maxExampleCount = 6
	maxExampleBytes = 160
)

// BuildAccountWithExamples returns the account with sample values and the locations of rare
// structures. It reads documents again, unless that is nil.
func (s *Summary) BuildAccountWithExamples(ctx context.Context, warnings []string, documents *corpus.Collection) (*stats.Account, error) {
	a, all := s.newAccountBuilder(warnings, true), samples{}
	for node, id := range a.typeIDs {
		usage := &a.account.Types[id]
		for value := range node.Text.DistinctValues.Members {
			all.add(usage.Text, []byte(value))
		}
		for name, attribute := range node.Attributes {
			for value := range attribute.DistinctValues.Members {
				all.add(usage.Attributes[name], []byte(value))
			}
		}
	}
	if documents != nil {
		var samplers []*sampler
		unresolved := map[corpus.Document][]*rareLocation{}
		for _, location := range a.locations {
			if location.atEndTag {
				unresolved[*location.Document] = append(unresolved[*location.Document], location)
			}
		}
		if _, err := documents.Each(ctx, func() corpus.Worker {
			samplers = append(samplers, &sampler{accountBuilder: a, sampled: samples{}, unresolved: unresolved})
			return samplers[len(samplers)-1]
		}); err != nil {
			return nil, err
		}
		for _, worker := range samplers {
			all.merge(worker.sampled)
		}
	}
	for _, location := range a.locations {
		structure := &a.account.RareStructures[location.structureIndex]
		structure.Locations = append(structure.Locations, location.String())
	}
	for usage, sample := range all {
		for _, e := range sample {
			usage.Examples = append(usage.Examples, e.text)
		}
		slices.Sort(usage.Examples)
	}
	return a.account, nil
}

// samples keeps the values with the smallest hashes, so the choice does not depend on their order.
type samples map[*stats.ValueUsage][]example

type example struct {
	hash uint64
	text string
}

// add ignores text if it is blank or usage is nil.
func (s samples) add(usage *stats.ValueUsage, text []byte) {
	if text = bytes.TrimSpace(text); usage == nil || len(text) == 0 {
		return
	}
	truncated := string(text[:min(len(text), maxExampleBytes)])
	if len(text) > maxExampleBytes {
		truncated = strings.ToValidUTF8(truncated, "") + "…"
	}
	s.insert(usage, example{xxh3.HashString(truncated), truncated})
}

func (s samples) insert(usage *stats.ValueUsage, e example) {
	index, found := slices.BinarySearchFunc(s[usage], e, func(a, b example) int { return cmp.Compare(a.hash, b.hash) })
	if !found && index < maxExampleCount {
		sample := slices.Insert(s[usage], index, e)
		s[usage] = sample[:min(len(sample), maxExampleCount)]
	}
}

func (s samples) merge(other samples) {
	for usage, sample := range other {
		for _, e := range sample {
			s.insert(usage, e)
		}
	}
}

// A sampler follows documents through the graph, and samples the values of each type.
type sampler struct {
	*accountBuilder
	sampled    samples
	unresolved map[corpus.Document][]*rareLocation // shared; a document has one reader
}

func (s *sampler) Read(document corpus.Document, scanner *xmlio.Scanner) error {
	own, lines := samples{}, locator{pending: s.unresolved[document]}
	open := []*contexts.Node{s.clustering.Document} // nil for an element that has no type
	for event := scanner.Next(); event != xmlio.Done; event = scanner.Next() {
		parent := open[len(open)-1]
		own.add(s.getUsage(parent).Text, scanner.Text().Data)
		if event == xmlio.End {
			lines.endElement(scanner)
			open = open[:len(open)-1]
			continue
		}
		var node *contexts.Node
		if parent != nil {
			node = parent.ChildNodes[s.clustering.GetChildLabel(parent, readLabel(scanner))]
		}
		open = append(open, node)
		lines.startElement(node, scanner)
		for _, attribute := range scanner.Attrs() {
			own.add(s.getUsage(node).Attributes[scanner.QName(attribute.Name).Name], attribute.Value)
		}
	}
	if scanner.Err() == nil {
		s.sampled.merge(own)
		lines.finish()
	}
	return scanner.Err()
}

func (s *sampler) getUsage(node *contexts.Node) stats.TypeUsage {
	if id, found := s.typeIDs[node]; found {
		return s.account.Types[id]
	}
	return stats.TypeUsage{}
}

// readLabel returns the label of the element that has just started.
func readLabel(scanner *xmlio.Scanner) corpus.Label {
	label := corpus.Label{Name: scanner.QName(scanner.Name()).Name}
	for _, attribute := range scanner.Attrs() {
		if scanner.QName(attribute.Name).Name == schema.XSIType {
			label.XSIType, _ = scanner.Resolve(attribute.Value)
		}
	}
	return label
}
