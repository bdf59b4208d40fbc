package rule

// A Kind is a kind of restriction. Rules of one kind are scored by their common statistics.
type Kind uint8

const (
	RequiredChild Kind = iota
	SingleChild
	Order
	SomeOf
	OneOf
	OneKindOf
	TwoOf
	FollowedBy
	PrecededBy
	NeverAdjacent
	RequiredAttribute

	Datatype // and those after it are about values
	IntegerLiteral
	BooleanPair
	Enumeration
	Pattern
	Unique
	Reference

	// The rest are never scored.
	NeverFollowedBy
	NoGeneralization
	OracleAnswer // represents all of an oracle's answers about an element

	kindCount // their number
)

// An errorClass is a kind of mistake in a document.
type errorClass uint8

const (
	dropped errorClass = iota
	repeated
	swapped
	misplaced
	droppedAttribute
	mistyped
	notANumber
	misidentified

	errorClassCount // their number
)

// A prior is what is assumed about a kind of rule before a collection is seen.
type prior struct {
	format  string // with the subject and the object, if any, as arguments
	detects errorClass
	// benefit is the gain of detecting every error of that class, relative to rejecting every valid
	// document. It is low where rules that hold in a sample are seldom ones that the owner means.
	benefit float64
	// violationRate is the expected number of rules that one document violates, for each that none does,
	// among rules with the least support.
	violationRate float64
	// isAssumed says that a single sample is enough, because a person reading it would assume the rule.
	isAssumed bool
}

// The figures are round, and were chosen on public collections whose owners publish a schema.
var priors = [kindCount]prior{
	RequiredChild:     {"%s is required", dropped, 0.5, 0.5, true},
	SingleChild:       {"%s occurs at most once", repeated, 2, 0.5, true},
	Order:             {"%s comes before %s", swapped, 0.4, 0.3, true},
	SomeOf:            {"at least one of %s occurs", dropped, 0.4, 0.3, true},
	OneOf:             {"at most one of %s occurs", repeated, 1, 0.5, true},
	OneKindOf:         {"%s do not occur together", misplaced, 0.05, 1, false},
	TwoOf:             {"%s come two at a time", dropped, 1, 0.5, false},
	FollowedBy:        {"%s is followed by %s", dropped, 0.8, 1, true},
	PrecededBy:        {"%s is preceded by %s", dropped, 0.8, 1, true},
	NeverAdjacent:     {"%s never comes twice in a row", repeated, 0.2, 1, true},
	RequiredAttribute: {"%s is required", droppedAttribute, 2, 0.2, true},
	Datatype:          {"%s is of type %s", notANumber, 2, 0.1, true},
	IntegerLiteral:    {"%s is a whole number", notANumber, 0.5, 0.1, true},
	BooleanPair:       {"%s is one of %s", mistyped, 2, 0.1, true},
	Enumeration:       {"%s is one of %s", mistyped, 0.2, 1, false},
	Pattern:           {"%s matches %s", notANumber, 0.5, 1, false},
	Unique:            {"%s is unique in its document", misidentified, 0.05, 0.5, false},
	NeverFollowedBy:   {format: "%s is never followed by %s"},
	NoGeneralization:  {format: "%s is not allowed"},
	OracleAnswer:      {format: "%s is as the oracle says"},
	Reference:         {"%s refers to %s", misidentified, 0.05, 0.5, false},
}
