package schema

// A File is one file of a schema in some format.
type File struct {
	Name string // or path
	Data []byte
}
