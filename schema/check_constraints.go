package schema

import (
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/xmlio"
)

func (c *checker) checkConstraints() {
	usedNames := map[string]bool{}
	for _, constraint := range c.Constraints {
		c.prefix = fmt.Sprintf("constraint %q: ", constraint.Name)
		c.checkDefinitionName(constraint.Name, usedNames)
		c.require(constraint.Kind <= KeyRef, "its kind is unknown")
		c.checkPaths(constraint.Selector)
		c.require(!slices.ContainsFunc(constraint.Selector, func(p Path) bool { return p.Attribute }), "it selects an attribute")
		c.require(len(constraint.Fields) > 0, "it has no field")
		for _, field := range constraint.Fields {
			c.checkPaths(field)
		}
		if constraint.Kind == KeyRef && c.checkConstraintIndex(constraint.Refers) {
			key := c.Constraints[constraint.Refers]
			c.require(key.Kind != KeyRef && len(key.Fields) == len(constraint.Fields), "%q must be a key with the same number of fields", key.Name)
		}
	}
}

func (c *checker) checkConstraintIndex(i int) bool {
	return c.require(0 <= i && i < len(c.Constraints), "constraint %d does not exist", i)
}

func (c *checker) checkPaths(paths []Path) {
	c.require(len(paths) > 0, "a selector or field has no path")
	for _, path := range paths {
		c.require(!path.Attribute || len(path.Steps) > 0, "a path names no attribute")
		for _, step := range path.Steps {
			if step.Local == AnyName.Local {
				step = xmlio.Name{Space: step.Space, Local: "any"} // only the namespace is checked
			}
			c.checkName(step)
		}
	}
}
