"use strict";
// Hides the entries of a listing that do not contain the query.
const search = document.getElementById("search");
const entries = [...document.querySelectorAll(".entries > li")].map((item) => ({ item, text: item.textContent.toLowerCase() }));
search.hidden = entries.length < 2;

search.addEventListener("input", () => {
  const query = search.value.trim().toLowerCase();
  for (const { item, text } of entries) item.hidden = !text.includes(query);
  const shown = entries.filter(({ item }) => !item.hidden).length;
  document.getElementById("found").textContent = query && `${shown} of ${entries.length}`;
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search && !search.hidden) {
    event.preventDefault();
    search.select();
  }
});
