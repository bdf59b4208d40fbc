package xmlio

import "slices"

// A selection is the state of reading selected elements as documents.
type selection struct {
	selector Selector
	depth    int // the number of ancestors of the selected element

	// The selected element's Start, saved until Next reports it.
	attrs    []Attr
	bindings []Binding
	state    state
}

// A Selector selects the elements to be read as documents.
type Selector interface {
	// Match is called, in document order, at each Start that is not inside a selected element. It may
	// inspect that Start, whose depth in the input is 1 for a root.
	Match(s *Scanner, depth int) bool
	// Fork returns a copy for matching later siblings of the last match, or nil if that is unsupported.
	Fork() Selector
}

// Select makes [Scanner.NextDocument] advance from one selected element to the next, across all
// documents of the input, in constant memory. Next reports each as a document: its Start has no
// Text, its Bindings are all those in scope, and Done follows its End.
//
// The selector persists across Reset. A nil selector selects whole documents.
func (s *Scanner) Select(selector Selector) { s.selection.selector = selector }

// seekSelected reads through the next selected element's start tag, and reports whether there is one.
func (s *Scanner) seekSelected() bool {
	if s.selection.depth = 0; s.state == afterSelected {
		s.state = inContent
	}
	for {
		switch event := s.Next(); {
		case event == Start && s.selection.selector.Match(s, len(s.open)):
			s.addInheritedBindings()
			s.selection = selection{s.selection.selector, len(s.open) - 1, s.attrs, s.bindings, s.state}
			s.state = beforeSelected
			return true
		case event == Done && !s.enterDocument():
			return false
		}
	}
}

// addInheritedBindings adds the in-scope namespaces that the current tag does not declare.
func (s *Scanner) addInheritedBindings() {
	for _, binding := range s.bindings {
		s.names.prefixes[binding.Prefix].tagEpoch = s.names.tagEpoch
	}
	for _, shadowed := range slices.Backward(s.names.shadowed) {
		if p := shadowed.prefix; p.tagEpoch != s.names.tagEpoch && p.space != "" {
			p.tagEpoch = s.names.tagEpoch
			s.bindings = append(s.bindings, Binding{p.name, p.space})
		}
	}
}

// startSelected reports the Start at which seekSelected stopped.
func (s *Scanner) startSelected() Event {
	s.attrs, s.bindings, s.state = s.selection.attrs, s.selection.bindings, s.selection.state
	s.positions.textOffset = s.positions.tagOffset
	return Start
}
