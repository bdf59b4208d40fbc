package generate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/instance"
	"github.com/xmlearn/xmlearn/schema/internal/sample"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Gap describes a part of a schema that no generated document covers, such as
// "type item: no document covers the attribute ref".
type Gap string

// A document stops taking pending goals at this many elements, or this depth below its focus.
const (
	maxPackedElements = 200
	maxPackedDepth    = 6
)

// A coverer generates documents until the goals of all types are met or recorded as gaps.
type coverer struct {
	*session
	plannedVariants map[xmlio.Name]bool // the xsi:types that already have a goal
	paths           [][]instance.Tag    // by TypeID
	fallbackPaths   [][]instance.Tag    // by TypeID, for goals that fail on the shortest path
	pending         [][]goal            // by TypeID
	gaps            []Gap
}

// Cover returns valid documents that together contain every root, type, attribute, xsi:type and
// nillable element, and take every transition of each type's [schema.Type.Automaton]. The gaps list
// what is not covered. seed determines the values, and the distribution of goals over documents.
func (g *Generator) Cover(seed uint64) ([]Document, []Gap, error) {
	s, err := newSession(g.builder, seed)
	if err != nil {
		return nil, nil, err
	}
	c := coverer{session: s, plannedVariants: map[xmlio.Name]bool{}, pending: make([][]goal, len(s.Types))}
	c.paths, c.fallbackPaths = c.findShortestPaths(c.FeasibleRoots), c.findShortestPaths(c.findRootWithMostPrefixes())
	isReferenced := c.markReferencedTypes()
	roots := c.selectRepresentativeTags(c.FeasibleRoots)
	for id := range schema.TypeID(len(c.Types)) {
		if c.paths[id] != nil {
			goals := c.listGoals(id)
			c.random.Shuffle(len(goals), func(i, j int) { goals[i], goals[j] = goals[j], goals[i] })
			c.pending[id] = goals
		} else if !needsDeclaration(c.Schema.Types[id].Value) && isReferenced[id] {
			c.addGap(id, goal{}.describe(nil))
		}
	}
	for _, root := range roots {
		if path := []instance.Tag{root}; !c.coverPendingGoals(path) && !c.coverSingleGoal(path, goal{}) {
			c.addGap(root.TypeID, "the root "+root.Name.String())
		}
	}
	for id, path := range c.findRepeatablePaths() {
		for len(c.pending[id]) > 0 {
			c.coverPendingGoals(path)
		}
	}
	return c.documents, slices.Compact(c.gaps), nil
}

// markReferencedTypes marks the types that are reachable from a root, including infeasible ones.
func (c *coverer) markReferencedTypes() []bool {
	marked := make([]bool, len(c.Types))
	for queue := slices.Clone(c.Roots); len(queue) > 0; queue = queue[1:] {
		if id := queue[0].TypeID; !marked[id] {
			marked[id], queue = true, append(queue, slices.Concat(c.Types[id].ChildTags...)...)
		}
	}
	return marked
}

// findRootWithMostPrefixes returns the root of a DTD that declares the most xmlns: attributes, or nil if
// none declares any. Often no other element does, so prefixed names can occur only below that root.
func (c *coverer) findRootWithMostPrefixes() (best []instance.Tag) {
	maxCount := 0
	for _, root := range c.FeasibleRoots {
		count := 0
		for _, a := range c.Schema.Types[root.TypeID].Attributes {
			if strings.HasPrefix(a.Name.Local, "xmlns:") {
				count++
			}
		}
		if count > maxCount {
			best, maxCount = []instance.Tag{root}, count
		}
	}
	return best
}

// findRepeatablePaths returns a path to each type, preferably one whose last element can repeat, so
// that one document can contain many elements of the type.
func (c *coverer) findRepeatablePaths() [][]instance.Tag {
	paths, found := slices.Clone(c.paths), make([]bool, len(c.Types))
	c.WalkPaths(c.FeasibleRoots, func(path []instance.Tag) bool {
		if tag := path[len(path)-1]; len(path) > 1 && !found[tag.TypeID] && !tag.IsNil && len(c.pending[tag.TypeID]) > 1 {
			parent := path[len(path)-2].TypeID
			if word, ok := c.FindCheapestWord(parent, tag.Symbol); ok && c.allowsRepeat(parent, word, slices.Index(word, tag.Symbol)) {
				paths[tag.TypeID], found[tag.TypeID] = path, true
			}
		}
		return true
	})
	return paths
}

// allowsRepeat reports whether a type accepts word with word[index] duplicated.
func (c *coverer) allowsRepeat(id schema.TypeID, word automata.Word, index int) bool {
	dfa, _ := c.Types[id].Automaton()
	return dfa != nil && dfa.Accepts(slices.Insert(slices.Clone(word), index, word[index]))
}

// repeatFocus inserts and returns a sibling with the tag of the focus, or returns nil if that is invalid.
func (c *coverer) repeatFocus(d *instance.Draft) *instance.Element {
	for _, parent := range d.Root.ListSubtree() {
		if index := slices.Index(parent.Children, d.Focus); index >= 0 && c.allowsRepeat(parent.TypeID, instance.ListSymbols(parent.Children), index) {
			parent.Children = slices.Insert(parent.Children, index, c.BuildSubtree(d.Focus.Tag))
			return parent.Children[index]
		}
	}
	return nil
}

func (c *coverer) addGap(id schema.TypeID, missing string) {
	c.gaps = append(c.gaps, Gap(fmt.Sprintf("type %s: no document covers %s", c.Schema.Types[id].Name, missing)))
}

// coverPendingGoals adds a document that meets many pending goals at and below the end of path. If
// identity constraints prevent that, it covers each goal separately and reports false.
func (c *coverer) coverPendingGoals(path []instance.Tag) bool {
	d := c.NewDraft(path...)
	if d.Err != nil {
		id := path[len(path)-1].TypeID
		c.pending[id] = nil
		c.addGap(id, goal{}.describe(nil))
		return false
	}
	type typedGoal struct {
		id schema.TypeID
		goal
	}
	var taken []typedGoal
	budget, allApplied := maxPackedElements, true
	var applyGoals func(e *instance.Element, depth int)
	applyGoals = func(e *instance.Element, depth int) {
		if pending := c.pending[e.TypeID]; len(pending) > 0 && !e.IsNil {
			taken, c.pending[e.TypeID] = append(taken, typedGoal{e.TypeID, pending[0]}), pending[1:]
			allApplied = c.applyGoal(e, pending[0]) && allApplied
			budget -= len(e.ListSubtree())
		}
		for _, child := range e.Children {
			if budget > 0 && depth < maxPackedDepth {
				applyGoals(child, depth+1)
			}
		}
	}
	for e := d.Focus; e != nil; e = c.repeatFocus(d) {
		if applyGoals(e, 0); budget <= 0 || len(c.pending[e.TypeID]) == 0 || e.IsNil {
			break
		}
	}
	if allApplied && c.addIfValid(d, true) {
		return true
	}
	for _, t := range taken {
		c.coverOrSplitGoal(t.id, t.goal)
	}
	return false
}

// coverOrSplitGoal meets target, or else as many of its subgoals as possible.
func (c *coverer) coverOrSplitGoal(id schema.TypeID, target goal) {
	switch {
	case c.coverSingleGoal(c.paths[id], target):
	case c.fallbackPaths[id] != nil && c.coverSingleGoal(c.fallbackPaths[id], target):
	case target.split == nil:
		c.addGap(id, target.describe(&c.Schema.Types[id]))
	default:
		for _, subgoal := range target.split() {
			c.coverOrSplitGoal(id, subgoal)
		}
	}
}

func (c *coverer) coverSingleGoal(path []instance.Tag, target goal) bool {
	d := c.NewDraft(path...)
	return d.Err == nil && c.applyGoal(d.Focus, target) && c.addIfValid(d, false)
}

// addIfValid adds d to the documents if it is valid after repair, and reports whether it is.
func (c *coverer) addIfValid(d *instance.Draft, randomize bool) bool {
	if d.Random = c.random; randomize {
		c.randomizeValues(d)
	}
	data, err := d.Bytes()
	if err != nil || len(c.listFindings(data)) > 0 {
		return false
	}
	c.documents = append(c.documents, Document{Name: d.Focus.Name.Local, Data: data})
	return true
}

// randomizeValues replaces the simplest values by random ones, and adds text to mixed content.
func (c *coverer) randomizeValues(d *instance.Draft) {
	for _, e := range d.Root.ListSubtree() {
		if t := &c.Schema.Types[e.TypeID]; t.Kind == schema.Mixed && !e.IsNil && c.random.IntN(4) > 0 {
			e.Text = instance.NewValue(e, xmlio.Name{}, c.GetDomain(&t.Value))
		}
		for _, v := range e.ListValues() {
			if v.Fixed || needsDeclaration(v.Domain.Type) || c.IsXMLID(v.Name) {
				continue
			}
			// One value in four is tried from the candidates, which include the boundary values.
			if text := sample.Pick(c.random, v.Domain.Candidates()); c.random.IntN(4) > 0 || !v.Domain.IsPortable(text) || !v.Set(text) {
				d.ResampleValue(v, func(string) bool { return true })
			}
		}
	}
}
