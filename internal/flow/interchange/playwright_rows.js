
// Runs in the page. It marks the one element whose row has each value as a whole, in the place where it was learned.
function markRow(elements, { places, mark }) {
  const fold = (text) => text.replace(/\s+/g, " ").trim().toLowerCase();
  const cellsOf = (element) => {
    const row = element.closest("tr, li");
    if (!row) return [];
    const cells = new Map();
    for (const walk = document.createTreeWalker(row, NodeFilter.SHOW_TEXT); walk.nextNode(); ) {
      let box = walk.currentNode.parentElement;
      if (element.contains(box) || row.contains(box.closest("button, select, label")) || !box.checkVisibility()) continue;
      if (box.closest("tr, li") !== row) continue;
      while (box !== row && getComputedStyle(box).display === "inline") box = box.parentElement;
      cells.set(box, (cells.get(box) ?? "") + walk.currentNode.data);
    }
    return [...cells.values()].map(fold);
  };
  const fits = (cells, place) => {
    const value = fold(place.value);
    const isNumber = /^\d+$/.test(value);
    const joinsLeft = isNumber ? /\d[-._@/:,']?$/ : /[\p{L}\d][-._@/:,']?$/u;
    return cells.some((cell, n) => {
      for (let at = cell.indexOf(value); value && at >= 0; at = cell.indexOf(value, at + 1)) {
        const [left, right] = [cell.slice(0, at), cell.slice(at + value.length)];
        if (joinsLeft.test(left) || /^[-._@/:,']?[\p{L}\d]/u.test(right)) continue;
        if (place.ends && /^ [\p{L}\d]/u.test(right)) continue;
        if (place.before !== "*" && left.trim().split(" ").pop() !== place.before) continue;
        // Only its column tells a bare number from the row's others.
        const numbers = [...cells.slice(0, n), left].join(" ").match(/\d+(?:[.,]\d+)*/g) ?? [];
        if (!isNumber || !["", "*"].includes(place.before) || numbers.length === place.numbersBefore) return true;
      }
      return false;
    });
  };
  const chosen = elements.filter((element) => places.every((place) => fits(cellsOf(element), place)));
  if (chosen.length === 1) chosen[0].setAttribute("data-chosen-row", mark);
  return chosen.length;
}

// Returns the element in the row that the values choose, or null unless there is just one.
async function rowNow(scope, elements, places) {
  const mark = String(Math.random());
  const count = await elements.filter({ visible: true }).evaluateAll(markRow, { places, mark }).catch(() => 0);
  return count === 1 ? elements.and(scope.locator(`[data-chosen-row="${mark}"]`)) : null;
}

async function inRow(scope, elements, places) {
  let found;
  await expect.poll(async () => !!(found = await rowNow(scope, elements, places)), "just one row has the value").toBe(true);
  return found;
}
