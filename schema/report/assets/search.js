"use strict";
// Search, folding and keyboard navigation for the element tree. The style sheet selects the visible section.
const search = document.getElementById("search");
const tree = document.getElementById("tree");
const findSection = (link) => document.getElementById(link.getAttribute("href").slice(1));

const nodes = [...tree.querySelectorAll("li")].map((item) => {
  const link = item.querySelector("a");
  link.tabIndex = -1; // Tab stops once in the tree, and arrows move within it
  return { item, link, name: link.textContent.toLowerCase(), isFoldable: item.querySelector(":scope > ul") !== null };
});
const nodesByElement = new Map(nodes.flatMap((node) => [[node.item, node], [node.link, node]]));
const findParent = (node) => nodesByElement.get(node.item.parentElement.parentElement);
const isVisible = (node) => node.link.offsetParent !== null;

function fold(node, folded) {
  if (!node.isFoldable) return;
  node.item.classList.toggle("folded", folded);
  node.link.setAttribute("aria-expanded", !folded);
}

// A large tree opens to two levels, or to one if it has many roots, as a DTD does.
const manyRoots = tree.firstElementChild.childElementCount > 10;
for (const node of nodes) fold(node, nodes.length > 60 && (manyRoots || findParent(node) !== undefined));

let tabStop = nodes[0];
function setTabStop(node) {
  if (!node) return;
  tabStop.link.tabIndex = -1;
  tabStop = node;
  tabStop.link.tabIndex = 0;
}

function listAttributes(node) {
  node.attributes ??= [...findSection(node.link).querySelectorAll(".name")]
    .map((name) => name.textContent)
    .filter((name) => name.startsWith("@"));
  return node.attributes;
}

let matches = [];
function filter() {
  const query = search.value.trim().toLowerCase();
  const shown = new Set();
  matches = [];
  for (const node of nodes) {
    const first = query !== "" && !node.item.classList.contains("repeated");
    const byName = first && node.name.includes(query);
    const attribute = first && !byName ? listAttributes(node).find((name) => name.toLowerCase().includes(query)) : undefined;
    node.link.dataset.attribute = attribute ?? "";
    node.link.classList.toggle("match", byName || attribute !== undefined);
    if (!byName && attribute === undefined) continue;
    matches.push(node);
    for (let ancestor = node; ancestor && !shown.has(ancestor); ancestor = findParent(ancestor)) shown.add(ancestor);
  }
  for (const node of nodes) node.item.hidden = query !== "" && !shown.has(node);
  tree.classList.toggle("searching", query !== "");
  document.getElementById("found").textContent = query && (matches.length === 1 ? "1 match" : `${matches.length} matches`);
  const rankMatch = (node) => (node.name === query ? 0 : node.name.includes(query) ? 1 : 2);
  matches.sort((a, b) => rankMatch(a) - rankMatch(b));
  setTabStop(matches[0] ?? nodes[0]);
}

function markCurrent() {
  const section = document.querySelector("section:target");
  const current = nodes.find((node) => findSection(node.link) === section && !node.item.classList.contains("repeated"));
  tree.querySelector("[aria-current]")?.removeAttribute("aria-current");
  setTabStop(current ?? tabStop);
  if (!current) return;
  current.link.setAttribute("aria-current", "page");
  for (let ancestor = findParent(current); ancestor; ancestor = findParent(ancestor)) fold(ancestor, false);
  current.link.scrollIntoView({ block: "nearest" });
}

function moveTo(node) {
  setTabStop(node);
  node?.link.focus();
}

tree.addEventListener("keydown", (event) => {
  const node = nodesByElement.get(event.target);
  if (!node || event.altKey || event.ctrlKey || event.metaKey) return;
  const index = nodes.indexOf(node);
  const isOpen = node.isFoldable && !node.item.classList.contains("folded");
  const action = {
    ArrowDown: () => moveTo(nodes.slice(index + 1).find(isVisible)),
    ArrowUp: () => (index === 0 ? search.focus() : moveTo(nodes.slice(0, index).findLast(isVisible))),
    ArrowRight: () => fold(node, false),
    ArrowLeft: () => (isOpen ? fold(node, true) : moveTo(findParent(node))),
    Home: () => moveTo(nodes.find(isVisible)),
    End: () => moveTo(nodes.findLast(isVisible)),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});

tree.addEventListener("click", (event) => {
  const node = event.target.matches("li > div") && nodesByElement.get(event.target.parentElement);
  if (node) fold(node, !node.item.classList.contains("folded"));
});

search.addEventListener("input", filter);
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter") matches[0]?.link.click();
  if (event.key !== "ArrowDown") return;
  event.preventDefault();
  moveTo(isVisible(tabStop) ? tabStop : nodes.find(isVisible));
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
  search.select();
});

addEventListener("hashchange", markCurrent);
addEventListener("load", markCurrent);
