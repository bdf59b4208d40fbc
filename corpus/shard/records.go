package shard

// A fileRecord is the JSON of format version 1. The other records refer to Names and Files by index.
// Names includes the zero name, which represents the parent of a root and a missing xsi:type.
type fileRecord struct {
	Documents    int                 `json:"documents"`
	Names        [][2]string         `json:"names"` // namespace and local name
	Files        [][]byte            `json:"files"` // bytes, since a file name need not be UTF-8
	Contexts     []contextRecord     `json:"contexts"`
	Elements     []elementRecord     `json:"elements"`
	PrefixUsages []prefixUsageRecord `json:"spellings"`
	Fields       []fieldRecord       `json:"fields,omitempty"`
}

// A supportRecord is the document count, the occurrence count, and four numbers per location: file
// index, the document's start line and column, and line. It is empty for the zero support.
type supportRecord []int

type elementRecord struct {
	Name    int           `json:"name"`
	Support supportRecord `json:"support"`
}

type prefixUsageRecord struct {
	Kind   uint8  `json:"kind"`
	Name   int    `json:"name"`
	Prefix string `json:"prefix,omitempty"`
}

type contextRecord struct {
	Path       [3][2]int         `json:"path"` // name and xsi:type of each label, innermost first
	Support    supportRecord     `json:"support"`
	Attributes []attributeRecord `json:"attributes,omitempty"`
	Nillable   bool              `json:"nillable,omitzero"`
	Nil        supportRecord     `json:"nil,omitempty"`
	Children   []int             `json:"children,omitempty"`
	Sample     []sequenceRecord  `json:"sample,omitempty"`
	Summary    *summaryRecord    `json:"summary,omitzero"`
	Text       valuesRecord      `json:"text,omitzero"`
	Mixed      supportRecord     `json:"mixed,omitempty"`
	BlankCDATA bool              `json:"blank_cdata,omitzero"`
}

type sequenceRecord struct {
	Children []rune        `json:"children"` // indexes into contextRecord.Children
	Support  supportRecord `json:"support"`
}

type summaryRecord struct {
	Bigrams [][3]int `json:"follows"` // before, after, occurrences; -1 is the sequence boundary
	Counts  [][3]int `json:"counts"`  // child, count, occurrences
}

type attributeRecord struct {
	Name   int           `json:"name"`
	Values valuesRecord  `json:"values"`
	Absent supportRecord `json:"absent,omitempty"`
}

type valuesRecord struct {
	Seen           supportRecord            `json:"seen,omitempty"`
	Forms          map[string]supportRecord `json:"forms,omitempty"`
	DistinctValues setRecord                `json:"words,omitzero"`
	Masks          setRecord                `json:"shapes,omitzero"`
}

type setRecord struct {
	Overflowed bool                     `json:"open,omitzero"`
	Members    map[string]supportRecord `json:"members,omitempty"`
}

type fieldRecord struct {
	Field    [2]int        `json:"field"` // element and attribute
	Seen     supportRecord `json:"seen,omitempty"`
	Unique   bool          `json:"unique,omitzero"`
	Multiple supportRecord `json:"several,omitempty"`
	RefersTo [][2]int      `json:"refers_to,omitempty"`
}
