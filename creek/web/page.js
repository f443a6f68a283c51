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
