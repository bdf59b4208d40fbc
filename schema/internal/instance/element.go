package instance

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// An Element is an element of a draft.
type Element struct {
	Tag
	Attributes []*Value
	Text       *Value // nil if there is none
	Children   []*Element

	// Repairs may rebuild content, but must preserve the caller's edits.
	Pinned            bool         // the element must not be removed
	FixedChildren     bool         // its child sequence must not change
	omittedAttributes []xmlio.Name // these must not be added
}

// ListSubtree returns e and its descendants in document order.
func (e *Element) ListSubtree() []*Element { return e.appendSubtree(nil) }

func (e *Element) appendSubtree(elements []*Element) []*Element {
	elements = append(elements, e)
	for _, child := range e.Children {
		elements = child.appendSubtree(elements)
	}
	return elements
}

// ListSymbols returns the symbol of each of elements.
func ListSymbols(elements []*Element) automata.Word {
	word := make(automata.Word, len(elements))
	for i, e := range elements {
		word[i] = e.Symbol
	}
	return word
}

// BuildSubtree returns the smallest subtree that starts with tag, which must be feasible.
func (builder *Builder) BuildSubtree(tag Tag) *Element {
	e, t := builder.newElement(tag), &builder.Schema.Types[tag.TypeID]
	if tag.IsNil {
		return e
	}
	if t.Kind == schema.Simple {
		e.Text = NewValue(e, xmlio.Name{}, builder.GetDomain(&t.Value))
	}
	word, _ := builder.FindCheapestWord(tag.TypeID)
	builder.BuildChildren(e, word)
	return e
}

// newElement returns an element that has only its required attributes.
func (builder *Builder) newElement(tag Tag) *Element {
	e, t := &Element{Tag: tag}, &builder.Schema.Types[tag.TypeID]
	for i := range t.Attributes {
		if a := &t.Attributes[i]; a.Required {
			builder.EnsureAttribute(e, a.Name).Pinned = true
		}
	}
	return e
}

// BuildChildren replaces the children of e by one child for each symbol of word. Each element of
// existing is used for the first unused occurrence of its symbol.
func (builder *Builder) BuildChildren(e *Element, word automata.Word, existing ...*Element) {
	e.Children, existing = nil, slices.Clone(existing)
	for _, symbol := range word {
		if index := slices.IndexFunc(existing, func(child *Element) bool { return child.Symbol == symbol }); index >= 0 {
			e.Children, existing = append(e.Children, existing[index]), slices.Delete(existing, index, index+1)
			continue
		}
		tag, _ := builder.findCheapestTag(builder.Types[e.TypeID].ChildTags[symbol])
		e.Children = append(e.Children, builder.BuildSubtree(tag))
	}
}

// BuildContentWith gives e the smallest valid content that contains children, and reports whether there is one.
func (builder *Builder) BuildContentWith(e *Element, children ...*Element) bool {
	word, ok := builder.FindCheapestWord(e.TypeID, ListSymbols(children)...)
	if ok {
		builder.BuildChildren(e, word, children...)
	}
	return ok
}

// buildPath returns the smallest subtree that contains path, and the element at the end of path.
// Both are nil if there is no such subtree.
func (builder *Builder) buildPath(path []Tag) (first, last *Element) {
	if slices.ContainsFunc(path, func(tag Tag) bool { return builder.getCost(tag) == Infeasible }) {
		return nil, nil
	}
	last = builder.BuildSubtree(path[len(path)-1])
	last.Pinned, first = true, last
	for _, tag := range slices.Backward(path[:len(path)-1]) {
		parent := builder.newElement(tag)
		if !builder.BuildContentWith(parent, first) {
			return nil, nil
		}
		parent.Pinned, first = true, parent
	}
	return first, last
}

// insertDescendant adds an element below ancestor. It tries the tags that satisfy isCandidate, nearest
// first, and keeps the first element for which accept returns true after the insertion.
func (builder *Builder) insertDescendant(ancestor *Element, isCandidate func(Tag) bool, accept func(added *Element) bool) bool {
	return slices.ContainsFunc(ancestor.ListSubtree(), func(parent *Element) (done bool) {
		if parent.FixedChildren || parent.IsNil {
			return false
		}
		builder.WalkPaths(builder.ListFeasibleChildren(parent.TypeID), func(path []Tag) bool {
			if last := path[len(path)-1]; !last.IsNil && isCandidate(last) {
				done = builder.insertPath(parent, path, accept)
			}
			return !done
		})
		return done
	})
}

// insertPath rebuilds the content of parent from its pinned children and a new subtree for path. It
// rolls the change back unless accept returns true.
func (builder *Builder) insertPath(parent *Element, path []Tag, accept func(added *Element) bool) bool {
	first, last := builder.buildPath(path)
	original := parent.Children
	pinned := slices.DeleteFunc(slices.Clone(original), func(child *Element) bool {
		return !slices.ContainsFunc(child.ListSubtree(), func(e *Element) bool { return e.Pinned })
	})
	if first != nil && builder.BuildContentWith(parent, append(pinned, first)...) && accept(last) {
		return true
	}
	parent.Children = original
	return false
}
