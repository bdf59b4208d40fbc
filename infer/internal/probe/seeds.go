package probe

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/rules"
	"github.com/xmlearn/xmlearn/infer/internal/util"
	"github.com/xmlearn/xmlearn/xmlio"
)

// ErrRejectedSeed is the error for a seed document that the oracle does not accept.
var ErrRejectedSeed = errors.New("the oracle rejects it")

// A seedIndex has the parts of the seeds that queries are built from.
type seedIndex struct {
	instances map[*contexts.Cluster]*seedInstances

	// Candidates that queries insert into every element.
	elements              map[xmlio.Name]*contexts.Node // a node of the largest cluster of each name
	attributes            []attribute                   // an example of each name, in order
	enumerationCandidates []string                      // the members of possible enumerations, in order
}

// seedInstances is the elements of one cluster in the seeds.
type seedInstances struct {
	all        []*element
	smallest   *elementLocation
	attributes map[xmlio.Name]attribute // the first of each name
	text       string                   // the first that is not empty
}

// readSeeds parses the seeds, and checks that the oracle accepts each.
func readSeeds(ctx context.Context, program *Oracle, selection *rules.SelectedRules) (*seedIndex, error) {
	seeds := make([]seed, len(program.Seeds))
	if err := util.ForEachParallel(ctx, len(seeds), func(i int) error {
		if err := seeds[i].read(program, program.Seeds[i]); err != nil {
			return &corpus.BadFile{Name: program.Seeds[i].Name, Err: err}
		}
		return nil
	}); err != nil {
		return nil, err
	}
	// Small documents make fast queries. Ties are broken by content, so that file names do not matter.
	slices.SortFunc(seeds, func(a, b seed) int { return cmp.Or(a.root.size-b.root.size, bytes.Compare(a.content, b.content)) })
	index := &seedIndex{instances: map[*contexts.Cluster]*seedInstances{}, elements: map[xmlio.Name]*contexts.Node{}}
	for _, s := range seeds {
		index.addInstances(selection.Clustering.Graph, selection.Clustering.Document, &elementLocation{element: s.root})
	}
	index.collectNames(selection.RuleSets)
	return index, nil
}

type seed struct {
	content []byte
	root    *element
}

func (s *seed) read(program *Oracle, source corpus.Source) (err error) {
	if s.content, err = util.ReadSource(source); err != nil {
		return err
	}
	if answer, err := program.Ask(s.content); err != nil {
		return err
	} else if !answer.Accepted {
		return fmt.Errorf("%w: %s", ErrRejectedSeed, cmp.Or(answer.Output, "it printed nothing"))
	}
	s.root, err = parseDocument(s.content)
	return err
}

// addInstances adds the subtree at s, which is a child of parent.
func (x *seedIndex) addInstances(graph *contexts.Graph, parent *contexts.Node, s *elementLocation) {
	node := parent.ChildNodes[graph.GetChildLabel(parent, s.label)]
	if node == nil || s.hasXSINil() { // there is no node for omitted or open content
		return
	}
	instances := cmp.Or(x.instances[node.Cluster], &seedInstances{smallest: s, attributes: map[xmlio.Name]attribute{}})
	if x.instances[node.Cluster] = instances; s.size < instances.smallest.size {
		instances.smallest = s
	}
	for _, a := range s.attributes {
		instances.attributes[a.Name] = cmp.Or(instances.attributes[a.Name], a)
	}
	for i, child := range s.children {
		x.addInstances(graph, node, &elementLocation{element: child, parent: s, index: i})
	}
	instances.text, instances.all = cmp.Or(instances.text, s.text), append(instances.all, s.element)
}

// collectNames sets x.elements, x.attributes and x.keywords.
func (x *seedIndex) collectNames(ruleSets []*rules.RuleSet) {
	attributes := map[xmlio.Name]attribute{}
	x.enumerationCandidates = []string{"true", "false", "yes", "no"}
	for _, r := range ruleSets {
		if x.instances[r.Cluster] == nil {
			continue
		}
		if best := x.elements[r.Label.Name]; !r.Label.HasXSIType() && !r.Label.IsMapKey() && (best == nil || r.Occurrences > best.Cluster.Occurrences) {
			x.elements[r.Label.Name] = r.Nodes[0]
		}
		for name, example := range x.instances[r.Cluster].attributes {
			if name.Space != xmlio.XSINamespace {
				attributes[name] = cmp.Or(attributes[name], example)
			}
		}
		for _, fieldModel := range r.ListFieldModels() {
			x.enumerationCandidates = append(x.enumerationCandidates, fieldModel.ListEnumerationCandidates()...)
		}
	}
	x.attributes = slices.SortedFunc(maps.Values(attributes), func(a, b attribute) int { return a.Compare(b.Name) })
	x.enumerationCandidates = slices.Compact(slices.Sorted(slices.Values(x.enumerationCandidates)))
}
