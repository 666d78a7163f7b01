// Each table's cells are numbers into one list of words, so a search tests each word once.
for (const box of document.querySelectorAll(".search")) {
  const { words, cells, width, searched, shown } = JSON.parse(box.querySelector("script").textContent);
  const lower = words.map((word) => word.toLowerCase());
  const [input, status, body, more] = ["input", ".status", "tbody", "button"].map((part) => box.querySelector(part));
  let found = [];

  // A row needs every part of the query. Rows in which a cell is the whole query come first.
  function search() {
    const query = input.value.trim().toLowerCase();
    const tests = query.split(/\s+/).filter(Boolean).map((part) => lower.map((word) => word.includes(part)));
    const [exact, others] = [[], []];
    for (let row = 0; row < cells.length; row += width) {
      if (tests.every((test) => searched.some((column) => test[cells[row + column]]))) {
        (searched.some((column) => lower[cells[row + column]] === query) ? exact : others).push(row);
      }
    }
    found = exact.concat(others);
    body.replaceChildren();
    show(25);
  }

  // The last column gathers any further cells, one a line.
  function show(count) {
    for (const row of found.slice(body.rows.length, body.rows.length + count)) {
      const texts = cells.slice(row, row + width).map((word) => words[word]);
      const line = body.insertRow();
      for (const text of [...texts.slice(0, shown - 1), texts.slice(shown - 1).filter(Boolean).join("\n")]) {
        line.insertCell().textContent = text;
      }
    }
    const total = found.length.toLocaleString("en");
    status.textContent = found.length ? `Showing ${body.rows.length} of ${total} rows.` : "No row matches.";
    more.hidden = body.rows.length === found.length;
  }

  input.addEventListener("input", search);
  more.addEventListener("click", () => show(100));
  search();
}
