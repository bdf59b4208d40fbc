package xsd

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A fileSet holds the schema documents of one schema. A file is created on first use of its namespace.
type fileSet struct {
	main        *file
	all         []*file // the main file first
	byNamespace map[string]*file
	prefixes    map[string]string // by namespace
	suffixes    writeutil.Scope   // the lowercase suffixes that distinguish the file names

	valueNamespaces map[string]bool // those of the QNames in enumerations and defaults
}

// A file is the schema document of one target namespace.
type file struct {
	set             *fileSet
	name, namespace string
	imports         map[*file]bool
	usedNamespaces  map[string]bool // those that need an xmlns attribute

	hasLocalElements    bool
	hasCountConstraints bool // they need an explanatory comment

	// The sections, in output order.
	globals, complexTypes, groups, simpleTypes *etree.Element
}

func newFileSet(s *schema.Schema, name string) *fileSet {
	set := &fileSet{byNamespace: map[string]*file{}, prefixes: s.Prefixes(), valueNamespaces: map[string]bool{}}
	namespace := ""
	if roots := listNamedRoots(s); len(roots) > 0 {
		namespace = roots[0].Name.Space
	}
	set.main = set.createFile(namespace, name)
	return set
}

// getFile returns the file of namespace, and creates it if necessary.
func (set *fileSet) getFile(namespace string) *file {
	if f := set.byNamespace[namespace]; f != nil {
		return f
	}
	// File systems may fold case and normalize characters beyond ASCII.
	suffix := strings.Map(func(r rune) rune {
		if r > 'z' {
			return '_'
		}
		return r
	}, strings.ToLower(cmp.Or(set.prefixes[namespace], "local")))
	suffix = set.suffixes.Reserve(xmlio.Name{Local: suffix}).Local
	return set.createFile(namespace, strings.TrimSuffix(set.main.name, ".xsd")+"-"+suffix+".xsd")
}

func (set *fileSet) createFile(namespace, name string) *file {
	f := &file{
		set: set, name: name, namespace: namespace,
		imports: map[*file]bool{}, usedNamespaces: map[string]bool{},
		globals: new(etree.Element), complexTypes: new(etree.Element),
		groups: new(etree.Element), simpleTypes: new(etree.Element),
	}
	set.all, set.byNamespace[namespace] = append(set.all, f), f
	return f
}

// importIntoMain returns the file of namespace, and makes the main file import it. This is needed
// for components that only instance documents refer to.
func (set *fileSet) importIntoMain(namespace string) *file {
	f := set.getFile(namespace)
	set.main.imports[f] = true
	return f
}

// formatName returns name with its prefix. No file has a default namespace: XPath expressions could
// not use it, and references to types without a namespace would be impossible.
func (f *file) formatName(name xmlio.Name) string {
	if name.Space == "" {
		return name.Local
	}
	f.usedNamespaces[name.Space] = true
	return f.set.prefixes[name.Space] + ":" + name.Local
}

// formatReference formats the name of a type or group, and imports the file that defines it.
func (f *file) formatReference(name xmlio.Name) string {
	f.imports[f.set.getFile(name.Space)] = true
	return f.formatName(name)
}

// canDeclare reports whether a local declaration in f can be in namespace.
func (f *file) canDeclare(namespace string) bool { return namespace == "" || namespace == f.namespace }

func (set *fileSet) render() []schema.File { return writeutil.MapSlice(set.all, (*file).render) }

func (f *file) render() schema.File {
	document := etree.NewDocument()
	document.CreateProcInst("xml", `version="1.0" encoding="UTF-8"`)
	if f.hasCountConstraints {
		addComment(&document.Element, `An xs:key that selects "." allows each of its fields exactly once, and an xs:unique at most once.`)
	}
	root := addNode(&document.Element, "schema", "xmlns:xs", xmlio.XSDNamespace)
	f.writeHeader(root)
	for _, section := range []*etree.Element{f.globals, f.complexTypes, f.groups, f.simpleTypes} {
		moveChildren(root, section)
	}
	document.Indent(2)
	// Without this, line breaks and tabs in an enumeration would be parsed as spaces.
	document.WriteSettings.CanonicalAttrVal = true
	data, _ := document.WriteToBytes() // writing to memory cannot fail
	return schema.File{Name: f.name, Data: data}
}

// writeHeader adds the namespace declarations, target namespace and imports to the xs:schema root.
func (f *file) writeHeader(root *etree.Element) {
	maps.Copy(f.usedNamespaces, f.set.valueNamespaces)
	for _, namespace := range slices.Sorted(maps.Keys(f.usedNamespaces)) {
		if namespace != xmlio.XMLNamespace {
			root.CreateAttr("xmlns:"+f.set.prefixes[namespace], namespace)
		}
	}
	if f.namespace != "" {
		root.CreateAttr("targetNamespace", f.namespace)
		if f.hasLocalElements {
			root.CreateAttr("elementFormDefault", "qualified")
		}
	}
	delete(f.imports, f)
	for _, imported := range slices.SortedFunc(maps.Keys(f.imports), func(a, b *file) int { return cmp.Compare(a.name, b.name) }) {
		node := addNode(root, "import")
		if imported.namespace != "" {
			node.CreateAttr("namespace", imported.namespace)
		}
		node.CreateAttr("schemaLocation", (&url.URL{Path: imported.name}).String())
	}
}

// addNode appends xs:tag to parent. The attributes are alternating names and values.
func addNode(parent *etree.Element, tag string, attributes ...string) *etree.Element {
	node := parent.CreateElement("xs:" + tag)
	for pair := range slices.Chunk(attributes, 2) {
		node.CreateAttr(pair[0], pair[1])
	}
	return node
}

func addComment(parent *etree.Element, text string) {
	parent.CreateComment(writeutil.EscapeComment(text))
}

// insertCommentBefore takes time proportional to the number of siblings after node.
func insertCommentBefore(node *etree.Element, text string) {
	node.Parent().InsertChildAt(node.Index(), etree.NewComment(writeutil.EscapeComment(text)))
}

// moveChildren appends the children of source to destination. It detaches them from the end, where
// each removal takes constant time.
func moveChildren(destination, source *etree.Element) {
	children := slices.Clone(source.Child)
	for i := range slices.Backward(children) {
		source.RemoveChildAt(i)
	}
	for _, child := range children {
		destination.AddChild(child)
	}
}
