package reader

import (
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A typeDefinition is a simple or complex type, including what it inherits. Its particles are
// expanded later, by [reader.buildTypes], as they may refer to the type itself.
type typeDefinition struct {
	node          *node      // nil for a built-in type
	name          xmlio.Name // zero for an anonymous type
	preferredName string     // for its [schema.Type] and for error messages

	base         *typeDefinition
	method       methodSet         // how it derives from base
	derivedTypes []*typeDefinition // the named types whose nearest named ancestor it is
	members      []*typeDefinition // of a union
	isSimple     bool
	isAbstract   bool
	block, final methodSet

	kind       schema.Kind
	value      schema.SimpleType
	valueSize  int // the number of item and member types in value, at all depths
	attributes attributeSet

	leadingWildcard *schema.Wildcard // repeated at the start of the content, as in xs:anyType
	particles       []*node          // the inherited particles, followed by its own
	isUnsatisfiable bool             // no content is valid

	id    schema.TypeID
	hasID bool
}

// A methodSet is a set of derivation methods, as in the attributes block and final.
type methodSet uint8

const (
	byExtension methodSet = 1 << iota
	byRestriction
	bySubstitution
	byList
	byUnion
)

var methodsByName = map[string]methodSet{
	"extension": byExtension, "restriction": byRestriction, "substitution": bySubstitution,
	"list": byList, "union": byUnion, "#all": ^methodSet(0),
}

// parseMethods parses attribute, "block" or "final", of n. If it is absent, the document's default applies.
func (n *node) parseMethods(attribute string) (methods methodSet) {
	if !n.hasAttribute(attribute) {
		n, attribute = n.document.root, attribute+"Default"
	}
	for token := range strings.FieldsSeq(n.getAttribute(attribute)) {
		if methodsByName[token] == 0 {
			n.raiseError("found %q in %s, expected #all or a derivation method", token, attribute)
		}
		methods |= methodsByName[token]
	}
	return methods
}

// resolveType returns the type that n, an xs:simpleType or xs:complexType, defines.
func (r *reader) resolveType(n *node) *typeDefinition {
	if d := r.definitions[n]; d != nil {
		return d
	}
	defer r.enter(n)()
	d := &typeDefinition{node: n, method: byRestriction, final: n.parseMethods("final"), preferredName: "anonymous"}
	if n.isGlobal() && !n.isRedefined {
		d.name = n.parseName()
		d.preferredName = d.name.Local
	} else if n.parent.hasAttribute("name") {
		d.preferredName = n.parent.parseName().Local
	}
	if n.tag == "simpleType" {
		r.defineSimpleType(d)
	} else {
		r.defineComplexType(d)
	}
	r.definitions[n] = d
	return d
}

// resolveTypeName returns the type that the QName reference at n denotes.
func (r *reader) resolveTypeName(n *node, reference string) *typeDefinition {
	if builtin := r.findBuiltin(n.resolveQName(reference)); builtin != nil {
		return builtin
	}
	return r.resolveType(r.findComponent(n, "type", reference))
}

// findType returns the type that n names in attribute or defines inline, or nil.
func (r *reader) findType(n *node, attribute string) *typeDefinition {
	switch inline := n.findChild("simpleType", "complexType"); {
	case inline != nil && n.hasAttribute(attribute):
		n.raiseError("%s cannot have both %s and xs:%s", n, attribute, inline.tag)
	case inline != nil:
		return r.resolveType(inline)
	case n.hasAttribute(attribute):
		return r.resolveTypeName(n, n.getAttribute(attribute))
	}
	return nil
}

// setBase makes d derive from base through n, an xs:restriction or xs:extension.
func (d *typeDefinition) setBase(n *node, base *typeDefinition) {
	d.base, d.method = base, methodsByName[n.tag]
	base.checkNotFinal(n)
}

// checkNotFinal fails if d is final for the derivation method of n.
func (d *typeDefinition) checkNotFinal(n *node) {
	if d.final&methodsByName[n.tag] != 0 && d.name.Local != "" {
		n.raiseError("the type %s is final for derivation by %s", d.preferredName, n.tag)
	}
}

// linkToBase adds d to the derivedTypes of its nearest named ancestor.
func (d *typeDefinition) linkToBase() {
	base := d.base
	for base.name.Local == "" {
		base = base.base
	}
	base.derivedTypes = append(base.derivedTypes, d)
}

func (r *reader) linkDerivedTypes() {
	for _, n := range r.globals["type"] {
		if d := r.resolveType(n); !n.isRedefined && r.findBuiltin(d.name) == nil {
			d.linkToBase()
		}
	}
}

// derivesFrom reports whether d is base, or derives from it without using a blocked method.
// The members of a union count as restrictions of it.
func (d *typeDefinition) derivesFrom(base *typeDefinition, blocked methodSet) bool {
	for ancestor := d; ancestor != nil; ancestor = ancestor.base {
		if ancestor == base {
			return true
		}
		if ancestor.method&blocked != 0 {
			break
		}
	}
	return blocked&byRestriction == 0 && slices.ContainsFunc(base.members, func(member *typeDefinition) bool { return d.derivesFrom(member, blocked) })
}

type variantKey struct {
	declared *typeDefinition
	blocked  methodSet
}

// listVariants returns the types that xsi:type may select for an element of the declared type.
func (r *reader) listVariants(declared *typeDefinition, blocked methodSet) []schema.Variant {
	key := variantKey{declared, blocked & (byExtension | byRestriction)}
	variants, isCached := r.variants[key]
	if isCached {
		return variants
	}
	visited := map[*typeDefinition]bool{}
	var visit func(d *typeDefinition)
	visit = func(d *typeDefinition) {
		if visited[d] {
			return
		}
		visited[d] = true
		if d.name.Local != "" && !d.isAbstract && d.derivesFrom(declared, blocked) {
			variants = append(variants, schema.Variant{Name: d.name, Type: r.assignTypeID(d)})
		}
		for _, next := range slices.Concat(d.derivedTypes, d.members) {
			visit(next)
		}
	}
	visit(declared)
	slices.SortFunc(variants, func(a, b schema.Variant) int { return a.Name.Compare(b.Name) })
	r.variants[key] = slices.Clip(variants)
	return r.variants[key]
}

// assignTypeID returns the TypeID of d. On first use, it queues d for [reader.buildTypes].
func (r *reader) assignTypeID(d *typeDefinition) schema.TypeID {
	if !d.hasID {
		d.id, d.hasID = schema.TypeID(len(r.definitionsByID)), true
		r.definitionsByID = append(r.definitionsByID, d)
	}
	return d.id
}
