package validate

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
)

// A constraint is a compiled [schema.Constraint].
type constraint struct {
	*schema.Constraint
	selectorFilter nameFilter
}

// A nameFilter holds the last element name of each of a set of paths. It lets most elements skip
// the match against every open scope and target.
type nameFilter struct {
	names      bitset.BitSet
	matchesAll bool
}

func (f *nameFilter) contains(name nameIndex) bool { return f.matchesAll || f.names.Test(uint(name)) }

func (c *compiler) addPaths(f *nameFilter, paths []schema.Path) {
	for _, path := range paths {
		switch steps := lookup.GetElementSteps(path); {
		case len(steps) == 0:
			f.matchesAll = f.matchesAll || path.Descendants
		case steps[len(steps)-1].Local == schema.AnyName.Local:
			f.matchesAll = true
		default:
			f.names.Set(uint(c.internName(steps[len(steps)-1])))
		}
	}
}

func (c *compiler) compileConstraints(sources []schema.Constraint) {
	c.identityConstraints = make([]constraint, len(sources))
	for i := range sources {
		c.identityConstraints[i].Constraint = &sources[i]
		c.addPaths(&c.identityConstraints[i].selectorFilter, sources[i].Selector)
		c.addPaths(&c.selectorFilter, sources[i].Selector)
		c.addPaths(&c.fieldFilter, slices.Concat(sources[i].Fields...))
	}
}

// matchesSelector reports whether the selector of s matches the current element, which has the given name.
func (c *Checker) matchesSelector(s *scope, name nameIndex) bool {
	return (s.selectorFilter.contains(name) || s.depth == len(c.stack)) &&
		slices.ContainsFunc(s.Selector, func(p schema.Path) bool { return c.matchesPath(p, s.depth) })
}

// matchesPath reports whether the element steps of path lead from the open element at contextDepth
// to the current element.
func (c *Checker) matchesPath(path schema.Path, contextDepth int) bool {
	steps := lookup.GetElementSteps(path)
	if distance := len(c.stack) - contextDepth; distance < len(steps) || distance > len(steps) && !path.Descendants {
		return false
	}
	for i, step := range steps {
		if !lookup.MatchStep(step, c.getName(c.stack[len(c.stack)-len(steps)+i].name)) {
			return false
		}
	}
	return true
}
