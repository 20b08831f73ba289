// A mention's gloss floats beside it on hover, focus or a tap. Without this script it links to the glossary.

const MARGIN = 8;
const text = document.querySelector(".text");
const box = document.querySelector("#paste textarea");
let floating;

function hide() {
  floating?.remove();
}

function show(event) {
  const mention = event.target.closest(".mention");
  hide();
  if (!mention) return;
  floating = document.querySelector(mention.hash).cloneNode(true);
  floating.removeAttribute("id");
  floating.classList.add("floating");
  floating.inert = true;
  document.body.append(floating);
  const place = mention.getBoundingClientRect();
  const farthest = document.documentElement.clientWidth - floating.offsetWidth - MARGIN;
  const fitsBelow = place.bottom + MARGIN + floating.offsetHeight < innerHeight;
  floating.style.left = `${Math.max(MARGIN, Math.min(place.left, farthest))}px`;
  floating.style.top = `${scrollY + (fitsBelow ? place.bottom + MARGIN : place.top - MARGIN - floating.offsetHeight)}px`;
  // A tap keeps the reader's place; Enter, which has no click count, goes on to the glossary.
  if (event.type === "click" && event.detail) event.preventDefault();
}

for (const type of ["mouseover", "focusin", "click"]) text?.addEventListener(type, show);
for (const type of ["mouseleave", "focusout"]) text?.addEventListener(type, hide);
document.addEventListener("keydown", (event) => event.key === "Escape" && hide());

// Refusing here keeps the text in the box, which the server's refusal would not.
box.form.addEventListener("submit", (event) => {
  const sent = new URLSearchParams({ text: box.value.replaceAll("\n", "\r\n") }).toString();
  if (sent.length <= Number(box.dataset.limit)) return;
  event.preventDefault();
  box.setCustomValidity(box.dataset.tooLong);
  box.reportValidity();
});
box.addEventListener("input", () => box.setCustomValidity(""));
box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) box.form.requestSubmit();
});
