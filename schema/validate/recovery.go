package validate

import (
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/counter"
	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
)

// A recovery is the state of error recovery among the children of one element.
//
// Without lookahead the cause of a violation is ambiguous. If the content model is a, b, c and c
// follows a, then b is missing, or c is extra, or the two are swapped. So the DFA continues from two
// states, one that has consumed the child and one that has skipped it, until later children rule
// one out. Reported children are recorded, so that a swap gives only one finding.
type recovery struct {
	alternate automata.State  // the second state, or Dead
	misplaced []*child        // reported where they occurred, so they may be absent where they belong
	missing   []counter.Class // reported as missing, so they may still occur later
	repeated  *child          // reported as extra, which covers its consecutive repetitions

	// An unknown child without a suggestion may be a replacement for any one child.
	unknownCount   int // those that have not yet explained a missing child
	lastWasUnknown bool
}

// These limits make the work for one violation independent of the size of the document.
const (
	maxRecordedCount = 32 // entries in recovery.misplaced, and in recovery.missing
	maxVisitedStates = 64 // in findShortestInsertion
)

// startRecovery returns e.recovery, and creates it if necessary.
func (e *element) startRecovery() *recovery {
	if e.recovery == nil {
		e.recovery = &recovery{alternate: automata.Dead}
	}
	return e.recovery
}

// appendBounded appends entries to list, and keeps only the last maxRecordedCount.
func appendBounded[T any](list []T, entries ...T) []T {
	list = append(list, entries...)
	return list[max(len(list)-maxRecordedCount, 0):]
}

// removeEntry removes entry from list, and reports whether it was present.
func removeEntry[T comparable](list *[]T, entry T) bool {
	oldLength := len(*list)
	*list = slices.DeleteFunc(*list, func(other T) bool { return other == entry })
	return len(*list) < oldLength
}

// consumeExplanation reports whether earlier findings explain why insertion is missing, and if so
// removes their records.
func (r *recovery) consumeExplanation(insertion []counter.Class) bool {
	if len(insertion) == 1 && r.lastWasUnknown {
		r.unknownCount--
		return true
	}
	for _, class := range insertion {
		if !slices.ContainsFunc(r.misplaced, func(misplaced *child) bool { return misplaced.class == class }) {
			return false
		}
	}
	r.misplaced = slices.DeleteFunc(r.misplaced, func(misplaced *child) bool { return slices.Contains(insertion, misplaced.class) })
	return len(insertion) > 0
}

// recoverAtChild advances parent past a declared child that is invalid here or follows a violation.
func (c *Checker) recoverAtChild(parent *element, found *child, ordinal int) {
	r, dfa := parent.startRecovery(), parent.typ.content.DFA
	if r.repeated != found {
		r.repeated = nil
	}
	next, alternate := dfa.Next(parent.state, found.class), dfa.Next(r.alternate, found.class)
	if next == automata.Dead {
		next, alternate = alternate, automata.Dead
	}
	if next != automata.Dead {
		parent.state, r.alternate = next, alternate
		removeEntry(&r.missing, found.class)
		// A child that was reported as misplaced has been counted, although it may be the extra one.
		if reported := removeEntry(&r.misplaced, found); ordinal-1 == found.maxOccurs && !reported {
			c.emitAtTag(findingcode.RepeatedElement, formatOccurrences(ordinal, c.formatCurrentTag()), fmt.Sprint("at most ", found.maxOccurs))
		}
	} else if r.repeated == nil && !removeEntry(&r.missing, found.class) {
		c.rejectChild(parent, found)
	}
	r.lastWasUnknown = false
}

// rejectChild handles a declared child that has no transition from either state.
func (c *Checker) rejectChild(parent *element, found *child) {
	r, model := parent.recovery, &parent.typ.content
	hasTransition := func(state automata.State) bool { return model.DFA.Next(state, found.class) != automata.Dead }
	switch insertion, target, explained := parent.findInsertion(hasTransition); {
	case explained:
		parent.state, r.alternate = model.DFA.Next(target, found.class), automata.Dead
	case insertion != nil:
		c.emitMissingSibling(c.describeInsertion(parent, insertion, hasTransition))
		parent.state, r.alternate = model.DFA.Next(target, found.class), parent.state
		r.misplaced, r.missing = appendBounded(r.misplaced, found), appendBounded(r.missing, insertion...)
	case parent.lastChild == found:
		c.emitAtTag(findingcode.RepeatedElement, "another "+c.formatCurrentTag(), c.describeNextTags(parent))
		r.repeated = found
	default:
		c.emitAtTag(findingcode.MisplacedElement, c.formatCurrentTag()+" out of place", c.describeNextTags(parent))
		r.alternate, r.misplaced = model.resumeStates[found.class], appendBounded(r.misplaced, found)
		if parent.lastChild != nil { // the previous child may be the misplaced one
			r.misplaced = appendBounded(r.misplaced, parent.lastChild)
		}
	}
}

// recoverAtEndTag handles an end tag in a state that is not accepting.
func (c *Checker) recoverAtEndTag(e *element) {
	isAccepting := e.typ.content.DFA.IsAccepting
	if isAccepting(e.startRecovery().alternate) {
		return
	}
	switch insertion, _, explained := e.findInsertion(isAccepting); {
	case explained:
	case insertion != nil:
		c.emitMissingChild(c.describeInsertion(e, insertion, isAccepting))
	default:
		next := c.describeNextTags(e)
		c.emitMissing(c.scanner.Position(), findingcode.MissingElement, next, c.formatEndTag(e), next)
	}
}

// findInsertion returns the missing children that lead to a target state that satisfies isGoal. It
// prefers an insertion, from either state, that earlier findings explain.
func (e *element) findInsertion(isGoal func(automata.State) bool) (insertion []counter.Class, target automata.State, explained bool) {
	r, dfa := e.recovery, e.typ.content.DFA
	for _, from := range [...]automata.State{e.state, r.alternate} {
		for _, misplaced := range r.misplaced {
			if to := dfa.Next(from, misplaced.class); isGoal(to) {
				removeEntry(&r.misplaced, misplaced)
				return nil, to, true
			}
		}
	}
	if insertion, target = findShortestInsertion(dfa, r.alternate, isGoal); r.consumeExplanation(insertion) {
		return nil, target, true
	}
	insertion, target = findShortestInsertion(dfa, e.state, isGoal)
	return insertion, target, r.consumeExplanation(insertion)
}

// findShortestInsertion searches breadth first for a nonempty word from start to a state that
// satisfies isGoal. It returns nil if there is none within maxVisitedStates.
func findShortestInsertion(dfa *automata.DFA, start automata.State, isGoal func(automata.State) bool) (word []counter.Class, target automata.State) {
	type node struct {
		state       automata.State
		class       counter.Class
		parentIndex int // in queue
	}
	queue := append(make([]node, 0, maxVisitedStates), node{state: start})
	for i := 0; i < len(queue) && start != automata.Dead; i++ {
		for class := range dfa.SymbolCount() {
			switch to := dfa.Next(queue[i].state, class); {
			case to == automata.Dead:
			case isGoal(to):
				for word = append(word, class); i > 0; i = queue[i].parentIndex {
					word = append(word, queue[i].class)
				}
				slices.Reverse(word)
				return word, to
			case len(queue) < maxVisitedStates && !slices.ContainsFunc(queue, func(n node) bool { return n.state == to }):
				queue = append(queue, node{to, class, i})
			}
		}
	}
	return nil, automata.Dead
}

// listUnmetMinimums returns the lower bounds that the children of e violate, except those that an
// earlier finding explains. The DFA decides whether a whole group may be absent.
func (c *Checker) listUnmetMinimums(e *element) (unmet []minOccurrence) {
	isMisplaced := func(member *child) bool { return e.recovery != nil && slices.Contains(e.recovery.misplaced, member) }
	hasOccurred := func(symbol automata.Symbol) bool {
		member := &e.typ.children[symbol]
		return c.countChildren(e, member) > 0 && !isMisplaced(member)
	}
	group, groupOccurred := counter.Unused, false
	for _, minimum := range e.typ.content.minOccurrences {
		if c.countChildren(e, minimum.child) >= minimum.count || isMisplaced(minimum.child) {
			continue
		}
		if group != minimum.child.class {
			group = minimum.child.class
			groupOccurred = slices.ContainsFunc(e.typ.content.Members[group], hasOccurred)
		}
		if groupOccurred {
			unmet = append(unmet, minimum)
		}
	}
	return unmet
}

// checkMinOccurrences reports the unmet lower bounds of e at its end tag.
func (c *Checker) checkMinOccurrences(e *element) {
	for _, minimum := range c.listUnmetMinimums(e) {
		switch count, r := c.countChildren(e, minimum.child), e.recovery; {
		case r != nil && r.unknownCount >= minimum.count-count:
			r.unknownCount -= minimum.count - count
		case count == 0:
			c.emitMissingChild(c.formatChild(e, minimum.child))
		default:
			label := c.formatChild(e, minimum.child)
			c.emitMissing(c.scanner.Position(), findingcode.MissingElement, label, formatOccurrences(count, label), fmt.Sprint("at least ", minimum.count))
		}
	}
}

// rejectUnknownElement reports a child that the type of parent does not declare. It returns the
// suggested name if there is one, and otherwise name.
func (c *Checker) rejectUnknownElement(parent *element, name nameIndex) nameIndex {
	found := c.formatCurrentTag()
	if kind := parent.typ.kind; kind == schema.Empty || kind == schema.Simple {
		c.emitAtTag(findingcode.UnknownElement, found, c.describeContent(parent))
		parent.typ = nil // further content is part of the same violation
		return name
	}

	// findNearest breaks ties by order, so the children that are allowed here come first.
	candidates := slices.DeleteFunc(append(c.listChildren(parent, true), c.listChildren(parent, false)...), (*child).isWildcard)
	r := parent.startRecovery()
	suggestion, found, expected := c.suggestChild(parent, candidates, found)
	if suggestion == nil {
		expected = c.describeNextTags(parent)
		r.unknownCount++
	} else {
		name, r.misplaced = suggestion.index, appendBounded(r.misplaced, suggestion)
	}
	r.lastWasUnknown, parent.lastChild = suggestion == nil, nil

	if parent.typ == &c.schema.document {
		c.emitAtTag(findingcode.UnknownRoot, "the root "+found, expected)
	} else {
		c.emitAtTag(findingcode.UnknownElement, found, expected)
	}
	return name
}

// suggestChild returns the candidate of which the current tag is a likely misspelling, or nil, and
// both parts of the message. tag is the formatted current tag.
func (c *Checker) suggestChild(parent *element, candidates []*child, tag string) (suggestion *child, found, expected string) {
	actual := c.getName(c.scanner.Name())
	index := findNearest(actual.Local, candidates, func(candidate *child) string { return candidate.name.Local })
	if index == notFound {
		return nil, tag, ""
	}
	found, expected = formatSuggestion(tag, actual, candidates[index].name, c.formatChild(parent, candidates[index]))
	return candidates[index], found, expected
}
