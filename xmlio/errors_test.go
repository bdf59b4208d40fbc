package xmlio

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/xmlio/internal/input"
)

var illFormedCases = []struct {
	document string
	position string
	code     ErrorCode
	message  string // a substring
}{
	{"", "1:1", codeEmpty, "is empty"},
	{"\uFEFF \n", "2:1", codeEmpty, "is empty"},
	{`<?xml version="1.0"?><!--c-->`, "1:30", codeEmpty, "before any root element"},
	{"<a>\n<b>\nx", "3:2", codeTruncated, "before </b> closes the element opened on line 2"},
	{"<a>\n<b x='1", "2:8", codeTruncated, "inside a tag that begins on line 2"},
	{"<a><!-- x\n</a>", "2:5", codeTruncated, "inside a comment that begins on line 1"},
	{"<a><![CDATA[x", "1:14", codeTruncated, "inside a CDATA section"},
	{"<a>&am", "1:7", codeTruncated, "inside a reference"},
	{"<a>\xE2\x82", "1:4", codeTruncated, "inside a character"},
	{"<!DOCTYPE a [ ", "1:15", codeTruncated, "inside the DOCTYPE"},
	{` {"a": 1}`, "1:2", codeNotXML, "JSON"},
	{"Not Found", "1:1", codeNotXML, "found 'N' before any element"},
	{"<!doctype html><html></html>", "1:3", codeNotXML, "HTML page"},
	{"<html><body><hr></body></html>", "1:17", codeNotXML, "HTML page"},
	{`<html xmlns="http://www.w3.org/1999/xhtml"><hr></html>`, "1:48", codeMismatchedTag, "expected </hr>"},
	{"<htmlText></a>", "1:11", codeMismatchedTag, "expected </htmlText>"},
	{"<a>R & D</a>", "1:6", codeBareAmpersand, "&amp;"},
	{`<a href="?x=1&y=2"/>`, "1:14", codeBareAmpersand, "&amp;"},
	{"<a/>\n<b/>", "2:1", codeSecondRoot, "second root"},
	{"<a/>x", "1:5", codeSyntax, "found 'x' after the root"},
	{"<a>\n<b>\n</bb>", "3:1", codeMismatchedTag, "found </bb>, expected </b> to close the element opened on line 2"},

	{"<a>1 < 2</a>", "1:7", codeSyntax, "found a space, expected an element name"},
	{"<a x=1/>", "1:6", codeSyntax, "found '1', expected an attribute value in quotes"},
	{"<a x/>", "1:5", codeSyntax, "expected '='"},
	{"<a x='1'y='2'/>", "1:9", codeSyntax, "expected white space"},
	{"<a x='<'/>", "1:7", codeSyntax, "'<' in an attribute value"},
	{"<a>]]></a>", "1:4", codeSyntax, "outside a CDATA section"},
	{"<a><!-- -- --></a>", "1:9", codeSyntax, "inside a comment"},
	{"<a><!x></a>", "1:6", codeSyntax, "'[CDATA['"},
	{"<a/><?xml version='1.0'?>", "1:5", codeSyntax, "reserved for the XML declaration"},
	{"<?xml version='2.0'?><a/>", "1:16", codeSyntax, `found version="2.0"`},
	{"<?xml encoding='UTF-8'?><a/>", "1:7", codeSyntax, "expected version"},
	{"<?xml version='1.0' standalone='true'?><a/>", "1:33", codeSyntax, "yes or no"},
	{"<a x='1' x='2'/>", "1:10", codeDuplicateAttribute, "x twice"},
	{"<a xmlns:p='u' xmlns:q='u' p:x='' q:x=''/>", "1:35", codeDuplicateAttribute, "{u}x twice"},

	{"<a><b xmlns:p='u'/><p:b/></a>", "1:20", codeNamespace, "no xmlns:p"},
	{"<a p:x=''/>", "1:4", codeNamespace, "no xmlns:p"},
	{"<a:b:c/>", "1:2", codeNamespace, "prefix:name"},
	{"<a xmlns:p=''/>", "1:4", codeNamespace, "can be empty"},
	{"<a xmlns:xml='u'/>", "1:4", codeNamespace, "the prefix xml"},
	{"<a xmlns:xmlns='u'/>", "1:4", codeNamespace, "cannot be declared"},

	{"<a>é\x1B</a>", "1:5", codeCharacter, "U+001B"},
	{"<a>\uFFFE</a>", "1:4", codeCharacter, "U+FFFE"},
	{"<a>&#0;</a>", "1:4", codeCharacter, "U+0000"},
	{"<a>&#x100000041;</a>", "1:4", codeCharacter, "above U+10FFFF"},
	{"<\x00a\x00/\x00>\x00", "1:2", codeCharacter, "UTF-16 without a byte order mark"},
	{"<a>\ncaf\xE9</a>", "2:4", codeEncoding, "0xE9, which is not valid UTF-8"},
	{"<a/>\xFF", "1:5", codeEncoding, "0xFF"},
	{"<?xml version='1.0' encoding='US-ASCII'?>\n<a>é</a>", "2:4", codeEncoding, "US-ASCII"},
	{encodeAs(utf16LE, "<a>x") + "\x00\xD8y\x00", "1:5", codeEncoding, "UTF-16"},
	{"<?xml version='1.0' encoding='utf-16'?><a/>", "1:31", codeEncoding, "not written in it"},
	{"<?xml version='1.0' encoding='runes'?><a/>", "1:31", codeEncoding, `unknown encoding "runes"`},

	{"<a>&nbsp;</a>", "1:4", codeEntity, "undeclared entity &nbsp;"},
	{"<?xml version='1.0' standalone='yes'?><!DOCTYPE a SYSTEM 's'>\n<a>&e;</a>", "2:4", codeEntity, "undeclared"},
	{"<!DOCTYPE a [<!ENTITY e '&f;'><!ENTITY f '&e;'>]>\n<a>&e;</a>", "2:4", codeEntity, "&e; refers to itself (in the text of &f;)"},
	{"<!DOCTYPE a [<!ENTITY e '<b>'>]>\n<a>&e;</b></a>", "2:4", codeEntity, "ends before </b>"},
	{"<!DOCTYPE a [<!ENTITY e '</a>'>]>\n<a>&e;", "2:4", codeEntity, "opened outside the entity"},
	{"<!DOCTYPE a [<!ENTITY e '<b'>]>\n<a>&e;/></a>", "2:4", codeEntity, "ends inside a tag"},
	{"<!DOCTYPE a [<!ENTITY e '&#38;'>]>\n<a x='&e;lt;'/>", "2:7", codeEntity, "ends inside a reference"},
	{"<!DOCTYPE a [<!ENTITY e SYSTEM 's'>]>\n<a x='&e;'/>", "2:7", codeEntity, "external entity"},
	{"<!DOCTYPE a [<!ENTITY e SYSTEM 's' NDATA n>]>\n<a>&e;</a>", "2:4", codeEntity, "unparsed"},
	{"<!DOCTYPE a [<!ENTITY e '%p;'>]><a/>", "1:26", codeEntity, "no parameter entity"},
	{"<!DOCTYPE a [<!ELEMENT a (b,c|d)>]><a/>", "1:30", codeSyntax, "found '|', expected ',' or ')'"},
	{"<!DOCTYPE a [<!ELEMENT a (#PCDATA|b)>]><a/>", "1:37", codeSyntax, "expected '*'"},
	{"<!DOCTYPE a [<!ATTLIST a x TEXT #IMPLIED>]><a/>", "1:28", codeSyntax, "an attribute type"},
	{"<!DOCTYPE a PUBLIC '{' 's'><a/>", "1:21", codeSyntax, "public identifier"},
}

func TestSyntaxErrors(t *testing.T) {
	scanners := []*Scanner{new(Options).NewScanner(), newScannerWithReadSize(minReadSize, Limits{})}
	for _, c := range illFormedCases {
		for _, s := range scanners {
			_, err := scanEvents(s, c.document)
			if getErrorCode(err) != c.code || !strings.HasPrefix(err.Error(), c.position+": ") || !strings.Contains(err.Error(), c.message) {
				t.Errorf("%q, read size %d:\n  actual %v [%s]\nexpected %s: ...%s... [%s]",
					c.document, s.window.ReadSize, err, getErrorCode(err), c.position, c.message, c.code)
			}
			if s.Next() != Done || s.Err() != err {
				t.Errorf("%q: the scanner continued after its error", c.document)
			}
		}
	}
}

// getErrorCode returns the code of a SyntaxError, and "" for anything else.
func getErrorCode(err error) ErrorCode {
	if syntax, ok := errors.AsType[*SyntaxError](err); ok {
		return syntax.Code
	}
	return ""
}

func TestEveryPrefixIsTruncatedOrEmpty(t *testing.T) {
	const document = `<?xml version="1.0"?><!DOCTYPE a PUBLIC "p" "s" [<!ELEMENT a (b|c)*><!ENTITY e "x&#33;"><!ATTLIST a x CDATA #FIXED "1">]>` +
		`<a xmlns:p="u" p:y='&e;'>é&amp;<![CDATA[x]]><!--c--><?p d?><b/></a>`
	s := new(Options).NewScanner()
	for n := range len(document) {
		if _, err := scanEvents(s, document[:n]); getErrorCode(err) != codeTruncated && getErrorCode(err) != codeEmpty {
			t.Errorf("%q: actual %v, expected the code truncated or empty", document[:n], err)
		}
	}
}

func repeatNumbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func nestElements(depth int) string {
	return strings.Repeat("<a>", depth) + strings.Repeat("</a>", depth)
}

func TestLimitsAreExact(t *testing.T) {
	const limit = 40
	makeFiller := func(n int) string { return strings.Repeat("x", n) }
	for _, c := range []struct {
		limits   Limits
		code     ErrorCode
		document func(size int) string
	}{
		{Limits{Depth: limit}, codeDepthLimit, nestElements},
		{Limits{NameLength: limit}, codeNameLengthLimit, func(n int) string { return "<" + makeFiller(n) + "/>" }},
		{Limits{Attributes: limit}, codeAttributesLimit, func(n int) string { return "<a" + repeatNumbered(" x%d=''", n) + " />" }},
		{Limits{Names: limit}, codeNamesLimit, func(n int) string { return "<e0>" + repeatNumbered("<e%d/>", n) + "</e0>" }},
		{Limits{Names: limit}, codeNamesLimit, func(n int) string { return "<a" + repeatNumbered(" xmlns:p%d='u'", n-1) + "/>" }},
		{Limits{Names: limit}, codeNamesLimit, func(n int) string { return "<!DOCTYPE a [" + repeatNumbered("<!ENTITY e%d ''>", n-1) + "]><a/>" }},
		{Limits{TextLength: limit}, codeTextLengthLimit, func(n int) string { return "<a>" + makeFiller(n) + "</a>" }},
		{Limits{TextLength: limit}, codeTextLengthLimit, func(n int) string { return "<a>" + strings.Repeat("&lt;", n) + "</a>" }},
		{Limits{TextLength: limit}, codeTextLengthLimit, func(n int) string { return "<a><!--" + makeFiller(n-len("<!---->")) + "--></a>" }},
	} {
		for _, readSize := range []int{minReadSize, input.DefaultReadSize} {
			// The second iteration checks that one document does not change the next one's allowance.
			s := newScannerWithReadSize(readSize, c.limits)
			for range 2 {
				if _, err := scanEvents(s, c.document(limit)); err != nil {
					t.Errorf("%q is at the limit: actual %v, expected no error", c.document(limit), err)
				}
				if _, err := scanEvents(s, c.document(limit+1)); getErrorCode(err) != c.code {
					t.Errorf("%q exceeds the limit: actual %v, expected %s", c.document(limit+1), err, c.code)
				}
			}
		}
	}
}

func TestExpansionIsLimited(t *testing.T) {
	// declareEntityChain declares the entities e0 to e12, each with ten references to its predecessor.
	declareEntityChain := func(declarationFormat, referenceFormat, baseText string) string {
		subset := fmt.Sprintf(declarationFormat, 0, baseText)
		for i := range 12 {
			subset += fmt.Sprintf(declarationFormat, i+1, strings.Repeat(fmt.Sprintf(referenceFormat, i), 10))
		}
		return "<!DOCTYPE a [" + subset
	}
	long := strings.Repeat("x", 50_000)
	for name, document := range map[string]string{
		"in text":            declareEntityChain("<!ENTITY e%d '%s'>", "&e%d;", "ha") + "]><a>&e12;</a>",
		"in a value":         declareEntityChain("<!ENTITY e%d '%s'>", "&e%d;", "ha") + "]><a x='&e12;'/>",
		"of empty text":      declareEntityChain("<!ENTITY e%d '%s'>", "&e%d;", "") + "]><a>&e12;</a>",
		"of elements":        declareEntityChain("<!ENTITY e%d '%s'>", "&e%d;", "<b/>") + "]><a>&e12;</a>",
		"parameter entities": declareEntityChain("<!ENTITY %% e%d '%s'>", "&#37;e%d;", "") + "%e12;]><a/>",
		"one long entity":    "<!DOCTYPE a [<!ENTITY e '" + long + "'>]><a>" + strings.Repeat("&e;", 10_000) + "</a>",
		"one long default":   "<!DOCTYPE a [<!ATTLIST b x CDATA '" + long + "'>]><a>" + strings.Repeat("<b/>", 10_000) + "</a>",
	} {
		s := new(Options).NewScanner()
		s.Reset(strings.NewReader(document))
		if err := drainEvents(s); getErrorCode(err) != codeEntityExpansionLimit {
			t.Errorf("%s: actual %v, expected %s", name, err, codeEntityExpansionLimit)
		}
	}
}

func TestLargeDocumentsAreWithinTheDefaultLimits(t *testing.T) {
	textLength := 100 << 20
	if testing.Short() {
		textLength = 1 << 20
	}
	for name, document := range map[string]string{
		"deep":       nestElements(5000),
		"many names": "<a>" + repeatNumbered("<e%d/>", 50_000) + "</a>",
		"long text":  "<a>" + strings.Repeat("x", textLength) + "</a>",
		"dictionary": "<!DOCTYPE a [<!ENTITY n '" + strings.Repeat("noun ", 20) + "'>]><a>" + strings.Repeat("<pos>&n;</pos>", 200_000) + "</a>",
	} {
		s := new(Options).NewScanner()
		s.Reset(strings.NewReader(document))
		if err := drainEvents(s); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
