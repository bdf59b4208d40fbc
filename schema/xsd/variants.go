package xsd

import (
	"slices"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A typeHierarchy is a connected component of the complex types, where two are connected if one
// element can have either. An xsi:type must derive from the declared type, and a type has only one
// base, so they all share that base.
type typeHierarchy struct {
	base       *complexType
	method     derivationMethod
	isAbstract bool // every element of the hierarchy requires an xsi:type
}

// A derivationMethod says how the types of a hierarchy derive from its base.
type derivationMethod uint8

const (
	underived      derivationMethod = iota
	extendsDefault                  // the base is the type that the elements have without xsi:type
	extendsEmpty                    // the base is synthetic, abstract and empty
	restrictsValue                  // the base has the same attributes, and a wider simple type
	restrictsOpen                   // the base is synthetic and accepts any attributes and content
)

func (m derivationMethod) tag() string {
	if m == restrictsValue || m == restrictsOpen {
		return "restriction"
	}
	return "extension"
}

func isBuiltinName(name xmlio.Name) bool {
	_, isSimple := xsdtype.Lookup(name.Local)
	return name.Space == xmlio.XSDNamespace && isSimple || name == anyTypeName
}

func hasBuiltinVariant(element schema.Element) bool {
	return slices.ContainsFunc(element.Variants, func(v schema.Variant) bool { return isBuiltinName(v.Name) })
}

// listPolymorphicElements returns the named declarations of s that have variants.
func listPolymorphicElements(s *schema.Schema) []schema.Element {
	elements := slices.Clone(listNamedRoots(s))
	for _, t := range s.Types {
		elements = append(elements, t.Children...)
	}
	return slices.DeleteFunc(elements, func(e schema.Element) bool { return len(e.Variants) == 0 || e.IsWildcard() })
}

// planComplexTypes names the complex types and chooses the bases of the variants. Documents fix the
// names of variants, so those are reserved first, and a default type that is also a variant uses that name.
func (w *writer) planComplexTypes() {
	w.defaultTypes = make([]*complexType, len(w.schema.Types))
	polymorphic := listPolymorphicElements(w.schema)
	wildcards := slices.DeleteFunc(slices.Collect(w.schema.Elements()), func(e schema.Element) bool { return !lookup.UsesGlobalDeclaration(e) })
	for _, element := range slices.Concat(polymorphic, w.laxElements, wildcards) {
		for _, variant := range element.Variants {
			if w.variantTypes[variant.Name] == nil && !isBuiltinName(variant.Name) {
				w.typeNames.Reserve(variant.Name)
				w.variantTypes[variant.Name] = &complexType{name: variant.Name, id: variant.Type, hasFixedName: true}
			}
			if variant.Type == element.Type && w.defaultTypes[variant.Type] == nil && !isNonPortable(variant.Name) {
				w.defaultTypes[variant.Type] = w.variantTypes[variant.Name]
			}
		}
	}
	for id, t := range w.schema.Types {
		if w.defaultTypes[id] == nil {
			w.defaultTypes[id] = &complexType{name: xmlio.Name{Local: t.Name}, id: schema.TypeID(id)}
		}
	}
	for name, base := range w.baseTypes {
		if c := w.variantTypes[name]; c != nil && base.method != underived {
			c.hierarchy = &typeHierarchy{base: w.variantTypes[base.name], method: base.method}
		}
	}
	unplanned := slices.DeleteFunc(polymorphic, func(e schema.Element) bool { return hasBuiltinVariant(e) || w.hasRecoveredHierarchy(e) })
	for _, component := range w.findConnectedComponents(unplanned) {
		w.planHierarchy(component)
	}
}

// listComplexTypes returns the types that element can have. It must have no built-in variant.
func (w *writer) listComplexTypes(element schema.Element) (types []*complexType) {
	if element.Type != schema.NoType {
		types = append(types, w.defaultTypes[element.Type])
	}
	for _, variant := range element.Variants {
		types = append(types, w.variantTypes[variant.Name])
	}
	return types
}

// findConnectedComponents partitions elements into groups that share no complex type.
func (w *writer) findConnectedComponents(elements []schema.Element) (components [][]schema.Element) {
	indexesByType := map[*complexType][]int{}
	for i, element := range elements {
		for _, c := range w.listComplexTypes(element) {
			indexesByType[c] = append(indexesByType[c], i)
		}
	}
	visited := make([]bool, len(elements))
	for start := range elements {
		var component []schema.Element
		for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
			if i := queue[0]; !visited[i] {
				visited[i], component = true, append(component, elements[i])
				for _, c := range w.listComplexTypes(elements[i]) {
					queue = append(queue, indexesByType[c]...)
					delete(indexesByType, c)
				}
			}
		}
		if component != nil {
			components = append(components, component)
		}
	}
	return components
}

// planHierarchy chooses the most restrictive base for all variants of one connected component.
func (w *writer) planHierarchy(elements []schema.Element) {
	var defaultType *complexType
	var members []*complexType
	h, hasOneDefault := &typeHierarchy{}, true
	for _, element := range elements {
		if element.Type != schema.NoType {
			hasOneDefault = hasOneDefault && (defaultType == nil || defaultType == w.defaultTypes[element.Type])
			defaultType = w.defaultTypes[element.Type]
		}
		for _, variant := range element.Variants {
			if c := w.variantTypes[variant.Name]; c.hierarchy == nil {
				c.hierarchy, members = h, append(members, c)
			}
		}
	}
	allExtend := func(base *schema.Type) bool {
		return !slices.ContainsFunc(members, func(c *complexType) bool { return c != defaultType && !isExtension(&w.schema.Types[c.id], base) })
	}
	if defaultType != nil && hasOneDefault && allExtend(&w.schema.Types[defaultType.id]) {
		h.base, h.method, defaultType.hierarchy = defaultType, extendsDefault, h
		return
	}
	h.base = &complexType{name: xmlio.Name{Local: elements[0].Name.Local + "-base"}, id: members[0].id, hierarchy: h}
	h.isAbstract, h.method = defaultType == nil, restrictsOpen
	if h.isAbstract && allExtend(&schema.Type{}) {
		h.method = extendsEmpty
	}
}

// getHierarchy returns the hierarchy that planHierarchy chose for element. It is nil if the variants
// are built in, or if their hierarchy was recovered.
func (w *writer) getHierarchy(element schema.Element) *typeHierarchy {
	if hasBuiltinVariant(element) || w.hasRecoveredHierarchy(element) {
		return nil
	}
	return w.variantTypes[element.Variants[0].Name].hierarchy
}

// setPolymorphicType gives declaration a type from which all variants of element derive.
func (w *writer) setPolymorphicType(f *file, declaration *etree.Element, element schema.Element) {
	h := w.getHierarchy(element)
	switch declaredName, _ := findDeclaredTypeName(element); {
	case h != nil:
		declaration.CreateAttr("type", w.referToType(f, h.base))
	case hasBuiltinVariant(element):
		declaration.CreateAttr("type", "xs:"+w.findBuiltinBase(element))
	default:
		declaration.CreateAttr("type", w.referToType(f, w.variantTypes[declaredName]))
	}
	w.requireVariants(element)
	switch {
	case w.isUnchecked(element):
		insertCommentBefore(declaration, "Wider: checked only where it has an xsi:type.")
	case element.Type == schema.NoType && (h == nil || !h.isAbstract):
		insertCommentBefore(declaration, "Wider: does not require an xsi:type.")
	case w.blocksDerivedTypes(element):
		insertCommentBefore(declaration, "Wider: its xsi:type may be any derived type.")
	}
}

// requireVariants queues the variants of element for writing, and imports them into the main file.
func (w *writer) requireVariants(element schema.Element) {
	for _, variant := range element.Variants {
		if c := w.variantTypes[variant.Name]; c != nil {
			w.requireType(c.name.Space, c)
			w.files.importIntoMain(c.name.Space)
		}
	}
}

// findBuiltinBase returns the local name of the declared type for an element with a built-in variant.
// Only another built-in type can be the base of that variant.
func (w *writer) findBuiltinBase(element schema.Element) string {
	if declaredName, _ := findDeclaredTypeName(element); w.hasRecoveredHierarchy(element) {
		return declaredName.Local
	}
	if slices.ContainsFunc(element.Variants, func(v schema.Variant) bool { return !isBuiltinName(v.Name) || v.Name == anyTypeName }) {
		return "anyType"
	}
	first := element.Variants[0].Name.Local
	if element.Type != schema.NoType {
		value, isSimple := w.asSimpleType(element.Type)
		if !isSimple {
			return "anyType"
		}
		if value = normalizeValue(value); !isBuiltin(value) || value.Type.String() != first {
			return "anySimpleType"
		}
	}
	if len(element.Variants) > 1 {
		return "anySimpleType"
	}
	return first
}

// isUnchecked reports whether the XSD does not check element when it has no xsi:type.
func (w *writer) isUnchecked(element schema.Element) bool {
	if element.Type == schema.NoType || len(element.Variants) == 0 || element.IsWildcard() || w.hasRecoveredHierarchy(element) {
		return false
	}
	if h := w.getHierarchy(element); h != nil {
		return h.method == restrictsOpen
	}
	base := w.findBuiltinBase(element)
	return base == "anyType" || base == "anySimpleType"
}
