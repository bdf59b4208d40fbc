package xsd

import (
	"errors"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// The content of xs:anyType is validated laxly: an element there is checked against the global
// declaration of its name, if there is one, and against its xsi:type. Without a declaration its
// xsi:nil is ignored, so its xsi:type must accept empty content.

var anyTypeName = xmlio.Name{Space: xmlio.XSDNamespace, Local: "anyType"}

// planLaxContent finds the elements of s inside xs:anyType, and sets w.schema to a copy of s that is
// widened for them. It reports whether any type changed.
func (w *writer) planLaxContent(s *schema.Schema) (changed bool) {
	w.schema = new(*s)
	w.schema.Types = slices.Clone(s.Types)
	w.laxElements = w.findLaxElements()
	if changed = slices.ContainsFunc(w.laxElements, w.isOpenMapEntry); changed {
		observed := w.openAllVariants()
		w.laxElements = append(w.findLaxElements(), schema.Element{Name: schema.AnyName, Type: schema.NoType, Variants: observed})
	}
	for _, element := range w.laxElements {
		for _, variant := range element.Variants {
			if w.isNillable(element) && !isBuiltinName(variant.Name) {
				w.makeEmptiable(variant.Type)
			}
		}
	}
	return changed || len(w.madeEmptiable) > 0
}

// findLaxElements returns the elements that can occur inside xs:anyType, where no local declaration applies.
func (w *writer) findLaxElements() (laxElements []schema.Element) {
	queue := slices.DeleteFunc(listPolymorphicElements(w.schema), func(element schema.Element) bool {
		return !hasBuiltinVariant(element) || w.hasRecoveredHierarchy(element) || w.findBuiltinBase(element) != anyTypeName.Local
	})
	roots, visited := slices.Clone(listNamedRoots(w.schema)), map[schema.TypeID]bool{schema.NoType: true}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, id := range listLaxTypes(queue[0]) {
			if visited[id] {
				continue
			}
			visited[id] = true
			// xs:anyType already treats names as a lax or strict wildcard does. A wildcard without a
			// type only replaces other children, which are still listed.
			children := slices.DeleteFunc(slices.Clone(w.schema.Types[id].Children), func(child schema.Element) bool {
				return lookup.UsesGlobalDeclaration(child) || child.IsWildcard() && child.Type == schema.NoType
			})
			laxElements, queue = append(laxElements, children...), append(queue, children...)
			// A root whose name occurs here must itself become xs:anyType.
			roots = slices.DeleteFunc(roots, func(root schema.Element) bool {
				isMatched := matchesAny(children, root.Name)
				if isMatched {
					queue = append(queue, root)
				}
				return isMatched
			})
		}
	}
	return laxElements
}

// listLaxTypes returns the types of element that no xsi:type selects a definition for: its default
// type, which may be [schema.NoType], and that of xsi:type="xs:anyType".
func listLaxTypes(element schema.Element) []schema.TypeID {
	ids := []schema.TypeID{element.Type}
	for _, variant := range element.Variants {
		if variant.Name == anyTypeName {
			ids = append(ids, variant.Type)
		}
	}
	return ids
}

// isOpenMapEntry reports whether element is the child of a map and may have any xsi:type.
func (w *writer) isOpenMapEntry(element schema.Element) bool {
	return element.IsWildcard() && element.Type != schema.NoType && w.schema.Types[element.Type].AnyAttributes
}

// openAllVariants makes every user-defined xsi:type accept any content, since the schema does not
// record the content that it had in a map. It returns a variant for each observed xsi:type.
func (w *writer) openAllVariants() (observed []schema.Variant) {
	openType := schema.TypeID(len(w.schema.Types))
	w.schema = writeutil.RewriteElements(w.schema, func(element schema.Element) schema.Element {
		element.Variants = writeutil.MapSlice(element.Variants, func(variant schema.Variant) schema.Variant {
			if !isBuiltinName(variant.Name) {
				variant.Type = openType
			}
			return variant
		})
		return element
	})
	w.schema.Types = append(w.schema.Types, schema.Type{
		Name: "open", Kind: schema.Mixed, AnyAttributes: true,
		Children: []schema.Element{{Name: schema.AnyName, Type: openType}}, Content: writeutil.RepeatChoice(0, 0),
	})
	for _, usage := range w.schema.PrefixUsages {
		for _, name := range usage.Types {
			observed = append(observed, schema.Variant{Name: name, Type: openType})
		}
	}
	return observed
}

// makeEmptiable widens type id to accept empty content, so that its nilled elements need no global declaration.
func (w *writer) makeEmptiable(id schema.TypeID) {
	switch t := &w.schema.Types[id]; {
	case t.Kind == schema.Simple && !t.Value.OrBlank && !t.Value.AcceptsAll():
		t.Value.OrBlank, w.madeEmptiable[id] = true, true
	case !t.Content.IsNullable():
		t.Content, w.madeEmptiable[id] = automata.Repeat(t.Content, 0, 1), true
	}
}

// writeLaxElements defines the variants of the elements inside xs:anyType. It adds a global declaration
// for each nillable one whose built-in xsi:type rejects empty content.
func (w *writer) writeLaxElements() {
	globalNames := map[xmlio.Name]bool{}
	for _, element := range w.laxElements {
		w.requireVariants(element)
		switch {
		case !w.isNillable(element):
		case element.IsWildcard():
			for _, usage := range w.schema.PrefixUsages {
				if slices.ContainsFunc(usage.Types, rejectsEmptyValue) {
					globalNames[usage.Name] = true
				}
			}
		case slices.ContainsFunc(element.Variants, func(v schema.Variant) bool { return rejectsEmptyValue(v.Name) }):
			globalNames[element.Name] = true
		}
	}
	for _, root := range listNamedRoots(w.schema) {
		delete(globalNames, root.Name)
	}
	if globalNames[schema.AnyName] {
		w.err = errors.New("XSD would have to declare the keys of a map inside xs:anyType, which are withheld because they are data; use RELAX NG")
	}
	for _, name := range slices.SortedFunc(maps.Keys(globalNames), xmlio.Name.Compare) {
		w.requirePortableName("nillable element", name)
		w.declareAnyTypeElement(name, "Wider: not a root, but xsi:nil inside xs:anyType needs a global declaration.")
	}
}

// rejectsEmptyValue reports whether xsiType names a built-in type that rejects the empty string.
func rejectsEmptyValue(xsiType xmlio.Name) bool {
	builtin, ok := xsdtype.Lookup(xsiType.Local)
	return xsiType.Space == xmlio.XSDNamespace && ok && !builtin.Accepts(nil)
}

// declareAnyTypeElement adds a nillable global element of xs:anyType, preceded by comment.
func (w *writer) declareAnyTypeElement(name xmlio.Name, comment string) {
	f := w.files.importIntoMain(name.Space)
	addComment(f.globals, comment)
	addNode(f.globals, "element", "name", name.Local, "nillable", "true")
}
