package instance

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/sample"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Draft is a document in which one element, the focus, can be edited. Edits are not validated, so
// the document is valid only if they are. [Draft.Bytes] returns the first error:
//
//	document, err := g.Reach(order, item).SetAttribute(price, "0").Bytes()
type Draft struct {
	Root, Focus *Element
	Random      *rand.Rand // the source of replacement values
	Err         error      // the first error; after one, edits have no effect

	g *Builder
}

// DraftPath returns a draft of a smallest valid document that contains path, which starts at the root.
// The focus is the end of path.
func (builder *Builder) DraftPath(path ...Step) *Draft {
	if len(path) == 0 {
		return &Draft{Err: fmt.Errorf("%w: the path is empty", ErrNoValidDocument)}
	}
	tags := make([]Tag, len(path))
	parent := &schema.Type{Children: builder.Schema.Roots}
	for i, step := range path {
		candidates := builder.FilterFeasible(builder.resolveStep(parent, step))
		if i > 0 {
			feasible := builder.ListFeasibleSymbols(tags[i-1].TypeID)
			candidates = slices.DeleteFunc(candidates, func(tag Tag) bool { return !slices.Contains(feasible, tag.Symbol) })
		}
		// Only the focus may be nil, and only if it cannot have content.
		index := slices.IndexFunc(candidates, func(tag Tag) bool { return !tag.IsNil || i == len(path)-1 })
		if index < 0 {
			return &Draft{Err: newPositionError(step.Name)}
		}
		tags[i], parent = candidates[index], &builder.Schema.Types[candidates[index].TypeID]
	}
	return builder.NewDraft(tags...)
}

// NewDraft is like [Builder.DraftPath] for a path that is already resolved.
func (builder *Builder) NewDraft(path ...Tag) *Draft {
	root, focus := builder.buildPath(path)
	if root == nil {
		return &Draft{Err: newPositionError(path[len(path)-1].Name)}
	}
	return &Draft{g: builder, Root: root, Focus: focus, Random: sample.NewRandom(0)}
}

func newPositionError(name xmlio.Name) error {
	return fmt.Errorf("%w with %s at the requested position", ErrNoValidDocument, name)
}

func (d *Draft) applyEdit(edit func(focus *Element) error) *Draft {
	if d.Err == nil {
		d.Err = edit(d.Focus)
	}
	return d
}

// SetChildren gives the focus exactly these children, each with its smallest subtree.
func (d *Draft) SetChildren(children ...Step) *Draft {
	return d.applyEdit(func(e *Element) error {
		e.Children, e.FixedChildren = nil, true
		for _, step := range children {
			candidates := d.g.resolveStep(&d.g.Schema.Types[e.TypeID], step)
			if len(candidates) > 0 && candidates[0].Symbol != candidates[len(candidates)-1].Symbol {
				candidates = d.g.filterNextChildren(e, candidates)
			}
			tag, cost := d.g.findCheapestTag(candidates)
			if cost == Infeasible {
				return newPositionError(step.Name)
			}
			e.Children = append(e.Children, d.g.BuildSubtree(tag))
		}
		return nil
	})
}

// filterNextChildren returns the tags that may follow the children of e. It returns all of tags if
// the type has no automaton, or the children are already invalid.
func (builder *Builder) filterNextChildren(e *Element, tags []Tag) []Tag {
	dfa, _ := builder.Types[e.TypeID].Automaton()
	state := automata.Start
	for i := 0; dfa != nil && i < len(e.Children) && state != automata.Dead; i++ {
		state = dfa.Next(state, e.Children[i].Symbol)
	}
	return slices.DeleteFunc(tags, func(tag Tag) bool {
		return dfa != nil && state != automata.Dead && dfa.Next(state, tag.Symbol) == automata.Dead
	})
}

// SetWord is like [Draft.SetChildren], with feasible symbols of the type of the focus.
func (d *Draft) SetWord(word automata.Word) *Draft {
	return d.applyEdit(func(e *Element) error {
		d.g.BuildChildren(e, word)
		e.FixedChildren = true
		return nil
	})
}

// AddAttribute gives the focus an attribute with any valid value.
func (d *Draft) AddAttribute(name xmlio.Name) *Draft {
	return d.applyEdit(func(e *Element) error {
		v := d.g.EnsureAttribute(e, name)
		if v == nil {
			return newPositionError(name)
		}
		v.Pinned = true
		return nil
	})
}

// SetAttribute gives the focus an attribute with the given value.
func (d *Draft) SetAttribute(name xmlio.Name, value string) *Draft {
	return d.applyEdit(func(e *Element) error {
		e.RemoveAttribute(name)
		e.Attributes = append(e.Attributes, d.g.NewFixedValue(e, name, value, d.g.FindAttributeDomain(e.TypeID, name)))
		return nil
	})
}

// RemoveAttribute removes an attribute from the focus, and prevents repairs from adding it.
func (d *Draft) RemoveAttribute(name xmlio.Name) *Draft {
	return d.applyEdit(func(e *Element) error {
		e.RemoveAttribute(name)
		e.omittedAttributes = append(e.omittedAttributes, name)
		return nil
	})
}

// SetText sets the text of the focus, which precedes any children.
func (d *Draft) SetText(text string) *Draft {
	return d.applyEdit(func(e *Element) error {
		e.Text = d.g.NewFixedValue(e, xmlio.Name{}, text, d.g.GetDomain(&d.g.Schema.Types[e.TypeID].Value))
		return nil
	})
}

// SetNil replaces the content of the focus by xsi:nil="true".
func (d *Draft) SetNil() *Draft {
	return d.applyEdit(func(e *Element) error {
		e.IsNil, e.Text, e.Children, e.FixedChildren = true, nil, nil, true
		return nil
	})
}

// Bytes makes IDs and keys unique and references resolvable, adding elements if necessary, and
// serializes the document. Its errors wrap [ErrNoValidDocument].
func (d *Draft) Bytes() ([]byte, error) {
	if d.repair(); d.Err != nil {
		return nil, d.Err
	}
	return d.Serialize(""), nil
}
