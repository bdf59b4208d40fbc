package corpus

import (
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/corpus/internal/accumulator"
	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// computeReferenceEvidence is a slow reference implementation of Read that works on trees.
func computeReferenceEvidence(documents []document) *Evidence {
	e := &Evidence{Documents: len(documents), Contexts: map[Path]*Context{}, PrefixUsages: map[evidence.PrefixUsage]bool{}}
	byPath, byName := map[Path][]*node{}, map[xmlio.Name][]Location{}
	var visit func(n *node, parent Path)
	visit = func(n *node, parent Path) {
		path := parent.Child(Label{Name: n.name.Name, XSIType: xmlio.Name{Local: n.xsiType}})
		byPath[path], byName[n.name.Name] = append(byPath[path], n), append(byName[n.name.Name], n.start)
		e.PrefixUsages[evidence.PrefixUsage{Kind: evidence.ElementPrefix, QName: n.name}] = true
		for _, a := range n.attributes {
			e.PrefixUsages[evidence.PrefixUsage{Kind: AttributePrefix, QName: a.name}] = true
		}
		for local, value := range map[string]string{"type": n.xsiType, "nil": n.xsiNil} {
			if value != "" {
				e.PrefixUsages[evidence.PrefixUsage{Kind: AttributePrefix, QName: xmlio.QName{Space: xmlio.XSINamespace, Local: local, Prefix: "xsi"}}] = true
			}
		}
		if n.text == comment && len(n.children) == 0 {
			e.PrefixUsages[evidence.PrefixUsage{Kind: OnlyComments, QName: xmlio.QName{Name: n.name.Name}}] = true
		}
		for _, child := range n.children {
			visit(child, path)
		}
	}
	for _, d := range documents {
		visit(d.root, Path{})
		for _, b := range rootPrefixes {
			e.PrefixUsages[evidence.PrefixUsage{Kind: DeclaredPrefix, QName: xmlio.QName{Name: d.root.name.Name, Prefix: b.Prefix}}] = true
		}
	}
	e.Elements, e.Fields = computeSupports(byName), computeReferenceFields(documents)
	for path, nodes := range byPath {
		e.Contexts[path] = computeReferenceContext(nodes)
	}
	return e
}

func computeSupport(locations []Location) Support {
	firstLines := map[string]int{}
	for _, p := range locations {
		if line, seen := firstLines[p.File]; !seen || p.Line < line {
			firstLines[p.File] = p.Line
		}
	}
	var firstLocations []Location
	for file, line := range firstLines {
		firstLocations = append(firstLocations, newLocation(file, line))
	}
	slices.SortFunc(firstLocations, func(a, b Location) int { return strings.Compare(a.File, b.File) })
	return Support{Documents: len(firstLocations), Occurrences: len(locations), Locations: firstLocations[:min(len(firstLocations), MaxLocations)]}
}

func computeSupports[K comparable](locations map[K][]Location) map[K]Support {
	supports := map[K]Support{}
	for key := range locations {
		supports[key] = computeSupport(locations[key])
	}
	return supports
}

// An occurrence is a value and its location.
type occurrence struct {
	value string
	Location
}

func computeReferenceContext(nodes []*node) *Context {
	c := &Context{Attributes: map[xmlio.Name]*evidence.Attribute{}}
	var starts, nils, mixed []Location
	var texts []occurrence
	var nonNilled []*node
	attributes := map[xmlio.Name][]occurrence{}
	for _, n := range nodes {
		starts, c.Nillable = append(starts, n.start), c.Nillable || n.xsiNil != ""
		for _, a := range n.attributes {
			attributes[a.name.Name] = append(attributes[a.name.Name], occurrence{a.value, n.start})
		}
		if n.xsiNil == "true" {
			nils = append(nils, n.start)
			continue
		}
		nonNilled, c.BlankCDATA = append(nonNilled, n), c.BlankCDATA || n.text == blankCDATA
		text := n.text
		if data, isMarkup := map[string]string{comment: "", blankCDATA: " "}[text]; isMarkup {
			text = data
		}
		if len(n.children) == 0 {
			texts = append(texts, occurrence{text, n.end})
		} else if strings.TrimSpace(text) != "" {
			mixed = append(mixed, n.end)
		}
	}
	for name, occurrences := range attributes {
		absent := slices.DeleteFunc(slices.Clone(starts), func(p Location) bool {
			return slices.ContainsFunc(occurrences, func(s occurrence) bool { return s.Location == p })
		})
		c.Attributes[name] = &evidence.Attribute{ValueStats: computeReferenceValues(occurrences), Absent: computeSupport(absent)}
	}
	c.Support, c.Nil, c.Mixed = computeSupport(starts), computeSupport(nils), computeSupport(mixed)
	c.Text, c.Children = computeReferenceValues(texts), computeReferenceChildren(nonNilled)
	return c
}

func computeReferenceValues(occurrences []occurrence) ValueStats {
	var all []Location
	forms, distinctValues, masks := map[datatype.Form][]Location{}, map[string][]Location{}, map[string][]Location{}
	for _, s := range occurrences {
		form := datatype.Classify([]byte(s.value))
		all, forms[form] = append(all, s.Location), append(forms[form], s.Location)
		if strings.TrimSpace(s.value) == "" {
			continue
		}
		key, mask := s.value, string(evidence.ComputeMask([]byte(s.value), new([MaxValueBytes]byte)))
		if len(key) > MaxValueBytes {
			key = ""
		}
		distinctValues[key], masks[mask] = append(distinctValues[key], s.Location), append(masks[mask], s.Location)
	}
	values := ValueStats{Seen: computeSupport(all), DistinctValues: computeReferenceSet(distinctValues, MaxDistinctValues), Masks: computeReferenceSet(masks, evidence.MaxMasks)}
	for form, locations := range forms {
		values.Forms[form] = computeSupport(locations)
	}
	return values
}

// computeReferenceSet treats the key "" as a value that overflows the set.
func computeReferenceSet(members map[string][]Location, limit int) StringSet {
	if members[""] != nil || len(members) > limit {
		return StringSet{Overflowed: true}
	}
	return StringSet{Members: computeSupports(members)}
}

func computeReferenceChildren(nodes []*node) Children {
	var names []xmlio.Name
	for _, n := range nodes {
		for _, child := range n.children {
			if index, found := slices.BinarySearchFunc(names, child.name.Name, xmlio.Name.Compare); !found {
				names = slices.Insert(names, index, child.name.Name)
			}
		}
	}
	if len(names) > MaxChildNames {
		return Children{Names: names, Truncated: true}
	}
	sample, cost := map[Sequence][]Location{}, 0
	var sequences [][]rune
	for _, n := range nodes {
		var sequence []rune
		for _, child := range n.children {
			next := rune(slices.Index(names, child.name.Name))
			if !strings.HasSuffix(string(sequence), strings.Repeat(string(next), SaturatedCount)) {
				sequence = append(sequence, next)
			}
		}
		if len(sequence) >= accumulator.MinLengthToShorten {
			sequence = new(evidence.Shortener).RemoveCycles(sequence)
		}
		key := Sequence(sequence)
		if sample[key] == nil {
			cost += len(sequence) + evidence.SequenceOverhead
		}
		sample[key], sequences = append(sample[key], n.end), append(sequences, sequence)
	}
	if cost > evidence.MaxSampleSize {
		return Children{Names: names, Summary: computeReferenceSummary(sequences...)}
	}
	return Children{Names: names, Sample: computeSupports(sample)}
}

func computeReferenceSummary(sequences ...[]rune) *Summary {
	summary := evidence.NewSummary()
	for _, sequence := range sequences {
		padded, count := slices.Concat([]rune{Boundary}, sequence, []rune{Boundary}), map[rune]int{}
		for i := range padded[1:] {
			summary.Bigrams[Bigram{Before: padded[i], After: padded[i+1]}]++
		}
		for _, child := range sequence {
			count[child]++
		}
		for child, n := range count {
			summary.Counts[ChildCount{Child: child, Count: min(n, SaturatedCount)}]++
		}
	}
	return summary
}
