// Suggestions under the search box, as an ARIA combobox. The form works without this script.

const form = document.querySelector("form.search");
if (form) suggestIn(form.elements.q, form.querySelector("#suggestions"));

function suggestIn(input, list) {
  let selected = -1;
  let asking;

  function show(suggestions) {
    list.replaceChildren(...suggestions.map(option));
    list.hidden = !suggestions.length;
    input.setAttribute("aria-expanded", !list.hidden);
    select(-1);
  }

  function close() {
    asking?.abort();
    show([]);
  }

  function select(index) {
    selected = index;
    [...list.children].forEach((item, i) => item.setAttribute("aria-selected", i === index));
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  show([]);

  input.addEventListener("input", async () => {
    asking?.abort();
    select(-1);
    const { signal } = (asking = new AbortController());
    try {
      const reply = await fetch(`/api/suggest?${new URLSearchParams({ q: input.value })}`, { signal });
      show(reply.ok ? await reply.json() : []);
    } catch {
      if (!signal.aborted) show([]);
    }
  });

  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = list.children.length + 1; // The box itself is one of them.
    if (list.hidden) return;
    if (step) select(((selected + 1 + step + stops) % stops) - 1);
    else if (event.key === "Enter" && selected >= 0) list.children[selected].click();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });

  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // Keeps the focus in the box.

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea, select")) return;
    event.preventDefault();
    input.select();
    input.focus();
  });
}

function option({ short, long }, index) {
  const item = document.createElement("li");
  const lang = form.elements.lang ? `?lang=${form.elements.lang.value}` : "";
  item.id = `suggestion-${index}`;
  item.setAttribute("role", "option");
  item.appendChild(document.createElement("strong")).textContent = short;
  item.appendChild(document.createElement("span")).textContent = long;
  item.addEventListener("click", () => location.assign(`/short/${encodeURIComponent(short)}${lang}`));
  return item;
}
