// Package findingcode names the codes of validation findings, which docs/findings.md specifies.
package findingcode

// The values of validate.Code.
const (
	IllFormed         = "ill-formed"         // not XML, or over one of the scanner's limits
	UnknownRoot       = "unknown-root"       // a root that the schema does not declare
	UnknownElement    = "unknown-element"    // a child that the parent's type does not declare
	MissingElement    = "missing-element"    // a child is required before this tag
	MisplacedElement  = "misplaced-element"  // a declared child at an invalid position
	RepeatedElement   = "repeated-element"   // a child that exceeds its maximum count
	UnexpectedText    = "unexpected-text"    // text in an element that allows none
	UnknownAttribute  = "unknown-attribute"  // an attribute that the type does not declare
	MissingAttribute  = "missing-attribute"  // a tag without a required attribute
	InvalidValue      = "invalid-value"      // a value that is not of its datatype
	NotEnumerated     = "not-enumerated"     // a value outside its enumeration
	PatternMismatch   = "pattern-mismatch"   // a value that does not match its pattern
	OutOfRange        = "out-of-range"       // a value outside its bounds
	WrongLength       = "wrong-length"       // a value that is too long or short, or has too many digits
	UnknownType       = "unknown-type"       // an xsi:type that the element does not allow
	NotNillable       = "not-nillable"       // an xsi:nil on an element that is not nillable
	DuplicateKey      = "duplicate-key"      // a repeated value of a key
	DanglingReference = "dangling-reference" // a reference that matches no value of its key
	UnresolvedEntity  = "unresolved-entity"  // an undeclared or external entity on which validity depends
	CountLimit        = "count-limit"        // nested counts that are too ambiguous to check
)
