package validate

import (
	"errors"
	"io"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Checker checks documents sequentially, and reuses its buffers between them. It is not safe for
// concurrent use: each goroutine needs its own from [Validator.NewChecker].
type Checker struct {
	schema  *Validator
	scanner *xmlio.Scanner
	report  func(Finding)

	nameIndexes     []nameIndex // by xmlio.NameID
	undeclaredNames map[xmlio.Name]nameIndex

	stack        []element // the document node, then the open elements from the root inward
	siblings     siblingCounts
	keys         keyTables
	scratch      []byte
	attrs        []xmlio.Attr // of the current start tag
	findingCount int          // in the current document

	boundTypes   map[*valueType]*valueType // see bindPrefixes
	textBindings []xmlio.Binding           // of the current element, if its text may contain a QName

	constraints        constraintState
	xmlns              xmlnsAttributes
	reportedStandalone bool     // see checkStandalone
	chunkChildren      []*child // the outermost elements, if this Checker reads a chunk for another
}

// An element is the state kept between a start tag and its end tag.
type element struct {
	typ          *elementType // nil if the rest of its content is not checked
	state        automata.State
	name         xmlio.NameID
	depth        int    // the document node has depth 1
	ordinal      int    // among its siblings of the same name, from 1
	undoMark     int    // for siblingCounts.restore
	lastChild    *child // nil if the last child was undeclared
	declaration  *child // nil if there is none
	recovery     *recovery
	matcher      *derivativeMatcher // nil unless typ.content.exactExpr is set
	isField      bool               // its text is the value of a field of an identity constraint
	reportedText bool               // unexpected text has been reported
}

// nilledType is the content type of an element with xsi:nil="true".
var nilledType = &elementType{kind: schema.Empty, childIndex: newNameTable(0), attributeIndex: newNameTable(0)}

// maxRetainedNames bounds the names that a Checker keeps from earlier documents. A collection that
// uses data as element names has an unbounded number of them.
const maxRetainedNames = 1 << 18

// NewChecker returns a Checker for documents of this schema.
func (v *Validator) NewChecker() *Checker {
	return &Checker{
		schema:          v,
		boundTypes:      map[*valueType]*valueType{},
		undeclaredNames: map[xmlio.Name]nameIndex{},
		siblings:        siblingCounts{counts: make([]siblingCount, len(v.names))},
		keys:            keyTables{sets: make([]valueSet, v.idKey()+1)},
		xmlns:           xmlnsAttributes{ids: map[string]xmlio.NameID{}},
	}
}

// Check reads one document from r and calls report for each finding in document order, except that
// the findings of an identity constraint are delayed until the end of the element concerned. For an
// ill-formed document, the last finding has [findingcode.IllFormed]. The error comes from r.
func (c *Checker) Check(r io.Reader, report func(Finding)) error {
	scanner := c.scanner
	if scanner == nil || scanner.NameCount() > maxRetainedNames {
		scanner = new(xmlio.Options).NewScanner()
	}
	scanner.Reset(r)
	return c.CheckNext(scanner, report)
}

// CheckNext is like Check, for the document that scanner is about to read.
func (c *Checker) CheckNext(scanner *xmlio.Scanner, report func(Finding)) error {
	if scanner != c.scanner && c.scanner != nil || len(c.xmlns.names) > maxRetainedNames {
		*c = *c.schema.NewChecker()
	}
	c.scanner = scanner
	scanner.SetEntities(c.schema.entities)
	c.startDocument(report)
	c.scanEvents()
	err := scanner.Err()
	c.flushFindings(err == nil)
	if syntaxErr, ok := errors.AsType[*xmlio.SyntaxError](err); ok {
		path := c.locate(syntaxErr.Position, c.appendPath(nil, nil)).Path
		c.report(Finding{Line: syntaxErr.Line, Column: syntaxErr.Column, Path: path, Code: findingcode.IllFormed, Message: syntaxErr.Message})
		return nil
	}
	return err
}

func (c *Checker) startDocument(report func(Finding)) {
	c.report, c.findingCount, c.reportedStandalone = report, 0, false
	c.stack = append(c.stack[:0], element{typ: &c.schema.document, depth: 1})
	c.siblings.restore(0)
	c.keys.reset()
	c.constraints = constraintState{scopes: c.constraints.scopes[:0], targets: c.constraints.targets[:0]}
}

func (c *Checker) scanEvents() {
	for {
		switch c.scanner.Next() {
		case xmlio.Start:
			c.startElement()
		case xmlio.End:
			if c.endElement(); len(c.stack) > 1 && c.scanner.CanParseParallel() {
				c.checkInParallel()
			}
		default:
			return
		}
	}
}

// getCurrentFrame returns the innermost open element.
func (c *Checker) getCurrentFrame() *element { return &c.stack[len(c.stack)-1] }

// getParentFrame returns the parent of the current element.
func (c *Checker) getParentFrame() *element { return &c.stack[len(c.stack)-2] }

func (c *Checker) startElement() {
	if text := c.scanner.Text(); !text.Blank || text.CDATA {
		c.checkTextAmongChildren()
	}
	c.textBindings = c.textBindings[:0]
	if c.attrs = c.scanner.Attrs(); c.schema.isDTD {
		c.checkStandalone()
		if len(c.scanner.Bindings()) > 0 {
			c.attrs = c.listAttrsWithXMLNS()
		}
	}
	id, priorFindingCount := c.scanner.Name(), c.findingCount
	name := c.getNameIndex(id)
	ordinal := c.siblings.add(name, len(c.stack))
	c.stack = append(c.stack, element{})
	e, parent := c.getCurrentFrame(), c.getParentFrame()
	e.name, e.depth, e.ordinal, e.undoMark = id, len(c.stack), ordinal, len(c.siblings.undoLog)

	if parent.typ != nil {
		matched := parent.typ.findChild(name)
		if parent.typ.wildcards != nil {
			matched = c.matchWildcards(parent, matched)
		}
		if matched == nil {
			name = c.rejectUnknownElement(parent, name)
		} else if c.advanceParent(parent, matched, ordinal); parent.typ.wildcards != nil && matched.isWildcard() {
			matched = c.resolveWildcard(matched, name)
		}
		e.declaration = matched
	}
	t := c.checkStartTag(e)
	if int(name) < len(c.schema.inferredKeyFields) && len(c.stack) > 2 {
		c.checkKeys(c.schema.inferredKeyFields[name], e.declaration != nil)
	}
	if len(c.schema.identityConstraints) > 0 {
		c.startConstraints(e, t, priorFindingCount)
	}
}

// checkStartTag checks the attributes of e and sets e.typ. It returns the type that declares the
// attributes, or nil if a violation leaves that type unknown.
func (c *Checker) checkStartTag(e *element) (t *elementType) {
	if e.declaration != nil {
		t, e.typ = c.checkAttributes(e.declaration)
	}
	if t == nil && c.findingCount > 0 {
		for _, attr := range c.attrs {
			c.addPossibleID(attr.Value)
		}
	} else if t != nil && e.typ != nil && e.typ.content.exactExpr != nil {
		e.matcher = &derivativeMatcher{[]*derivative{{expr: e.typ.content.exactExpr}}}
	} else if e.typ != nil && e.typ.value.usesQName {
		c.textBindings = append(c.textBindings, c.scanner.Bindings()...)
	}
	return t
}

// advanceParent moves the automaton of parent past a child.
func (c *Checker) advanceParent(parent *element, found *child, ordinal int) {
	next := parent.typ.content.DFA.Next(parent.state, found.class)
	if next != automata.Dead && ordinal <= found.maxOccurs && parent.recovery == nil {
		parent.state = next
	} else if parent.recovery == chunkParent {
		c.chunkChildren = append(c.chunkChildren, found)
	} else {
		c.recoverAtChild(parent, found, ordinal)
	}
	if parent.matcher != nil {
		c.advanceMatcher(parent, found)
	}
	parent.lastChild = found
}

func (c *Checker) endElement() {
	e := c.getCurrentFrame()
	switch text := c.scanner.Text(); {
	case e.typ == nil:
		if c.findingCount > 0 {
			c.addPossibleID(text.Data)
		}
	case e.typ.kind == schema.Simple:
		if !e.typ.value.acceptsAll || text.Unresolved && c.schema.isDTD {
			v, data := c.getTextValue(e)
			c.checkValue(v, data, text.Unresolved, nil)
		}
	case e.typ.kind == schema.Empty:
		if len(text.Data) > 0 || text.CDATA || text.Unresolved || text.HasComment && c.schema.isDTD {
			c.rejectText(e)
		}
	default:
		if !text.Blank || text.CDATA {
			c.checkTextAmongChildren()
		}
		if !e.typ.content.DFA.IsAccepting(e.state) {
			c.recoverAtEndTag(e)
		}
		if len(e.typ.content.minOccurrences) > 0 {
			c.checkMinOccurrences(e)
		}
		if e.matcher != nil {
			c.finishMatcher(e)
		}
		if c.schema.isDTD {
			c.checkStandalone()
		}
	}
	if state := &c.constraints; len(state.scopes) > 0 && state.isAffectedByEnd(e) {
		c.endConstraints(e)
	}
	c.siblings.restore(e.undoMark)
	c.stack = c.stack[:len(c.stack)-1]
}

// getTextValue returns the type and the text of e at its end tag, or its default if the text is empty.
func (c *Checker) getTextValue(e *element) (*valueType, []byte) {
	if text := c.scanner.Text().Data; len(text) > 0 {
		return c.bindPrefixes(&e.typ.value), text
	}
	return &e.typ.value, e.declaration.defaultValue
}

// checkTextAmongChildren reports unexpected text once per element. If the element allows no
// children, the child is reported instead.
func (c *Checker) checkTextAmongChildren() {
	switch e, text := c.getCurrentFrame(), c.scanner.Text(); {
	case e.typ == nil:
	case text.Unresolved && (e.typ.kind == schema.Elements && xsdtype.IsBlank(text.Data) || e.typ.kind == schema.Mixed && c.schema.isDTD):
		c.reportUnresolvedContent(e)
	case e.typ.kind == schema.Elements && !e.reportedText:
		e.reportedText = true
		c.rejectText(e)
	}
}

func (c *Checker) rejectText(e *element) {
	text := c.scanner.Text()
	found := "the text " + quoteValue(xsdtype.Token.Normalize(text.Data, &c.scratch))
	switch {
	case text.Unresolved && len(text.Data) == 0:
		c.reportUnresolvedEntity(nil)
		return
	case text.Blank && text.CDATA:
		found = "a CDATA section"
	case len(text.Data) == 0:
		found = "a comment, instruction or entity"
	case text.Blank:
		found = "white space"
	}
	c.emitAtValue(nil, findingcode.UnexpectedText, found, c.describeContent(e))
}
