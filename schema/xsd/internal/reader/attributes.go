package reader

import (
	"cmp"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/readutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

// An attributeSet holds the attribute uses and the wildcard of a type or an attribute group.
type attributeSet struct {
	uses       map[xmlio.Name]schema.Attribute
	prohibited []xmlio.Name
	wildcard   *schema.Wildcard
}

// readAttributeSet returns the attributes among the children of n, including those of referenced groups.
func (r *reader) readAttributeSet(n *node) attributeSet {
	set := attributeSet{uses: map[xmlio.Name]schema.Attribute{}}
	if anyAttribute := n.findChild("anyAttribute"); anyAttribute != nil {
		set.wildcard = new(anyAttribute.parseWildcard())
	}
	for _, child := range n.children {
		switch child.tag {
		case "attribute":
			a := r.readAttributeUse(child)
			if _, isDuplicate := set.uses[a.Name]; child.getAttribute("use") == "prohibited" {
				set.prohibited = append(set.prohibited, a.Name)
			} else if isDuplicate {
				child.raiseError("the attribute %s is declared twice", a.Name)
			} else {
				set.uses[a.Name] = a
			}
		case "attributeGroup":
			group := r.resolveAttributeGroup(r.findComponent(child, child.tag, child.requireAttribute("ref")))
			r.addSize(child, len(group.uses))
			maps.Copy(set.uses, group.uses)
			set.wildcard = readutil.IntersectWildcards(set.wildcard, group.wildcard)
		}
	}
	return set
}

func (r *reader) resolveAttributeGroup(n *node) attributeSet {
	if _, isCached := r.attributeGroups[n]; !isCached {
		defer r.enter(n)()
		r.attributeGroups[n] = r.readAttributeSet(n)
	}
	return r.attributeGroups[n]
}

// inherit adds the attributes of base to set. Only an extension inherits the wildcard.
func (set *attributeSet) inherit(base attributeSet, method methodSet) {
	for name, a := range base.uses {
		if _, isOverridden := set.uses[name]; !isOverridden && (method == byExtension || !slices.Contains(set.prohibited, name)) {
			set.uses[name] = a
		}
	}
	if method == byExtension {
		set.wildcard = readutil.UniteWildcards(set.wildcard, base.wildcard)
	}
}

func (r *reader) readAttributeUse(n *node) schema.Attribute {
	a := r.readAttributeDeclaration(r.resolveRef(n))
	if n.hasAttribute("ref") && (n.hasAttribute("default") || n.hasAttribute("fixed")) {
		a.Default, a.Value = n.parseValueConstraint(a.Value)
	}
	if a.Required = n.parseKeyword("use", "optional", "required", "prohibited") == "required"; a.Required {
		a.Default = nil
	}
	return a
}

func (r *reader) readAttributeDeclaration(n *node) schema.Attribute {
	a := schema.Attribute{Name: n.parseName()}
	if a.Name.Space == xmlio.XSINamespace || a.Name == (xmlio.Name{Local: "xmlns"}) {
		n.raiseError("the attribute %s cannot be declared", a.Name)
	}
	d := requireSimpleType(n, cmp.Or(r.findType(n, "type"), r.builtins["anySimpleType"]))
	a.Default, a.Value = n.parseValueConstraint(d.value)
	return a
}

func sortAttributes(byName map[xmlio.Name]schema.Attribute) []schema.Attribute {
	return slices.SortedFunc(maps.Values(byName), func(a, b schema.Attribute) int { return a.Name.Compare(b.Name) })
}
