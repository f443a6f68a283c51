// What holds on every page.

// The second click of a double click would repeat the first, or land on whatever that brought.
addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, a, [role=menuitem]");
    if (event.detail < 2 || !control || "repeats" in control.dataset) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

// A browser's tabs share one session, so when one signs out, all go to the sign-in page.
const signedOut = new BroadcastChannel("signed-out");
signedOut.onmessage = () => location.reload();

async function signOut(address) {
  await fetch(address, { method: "POST" });
  signedOut.postMessage(null);
  location.reload();
}

// Leaving asks first, while a field of a form marked `data-guarded` holds other than it did.
const firstValues = new WeakMap();
addEventListener("focusin", ({ target }) => {
  if (!firstValues.has(target)) firstValues.set(target, target.value);
});
addEventListener("beforeunload", (event) => {
  const fields = [...document.querySelectorAll("[data-guarded] :is(input, textarea)")];
  const isEdited = (field) => firstValues.has(field) && firstValues.get(field) !== field.value;
  if (fields.some(isEdited)) event.preventDefault();
});
