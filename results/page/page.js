// A Copy button copies the text before it.
document.addEventListener("click", async ({target: button}) => {
  if (!button.matches(".copy button")) return;
  const text = button.previousElementSibling;
  let copied = true;
  try {
    await navigator.clipboard.writeText(text.textContent);
  } catch { // a page served over plain HTTP has no clipboard object
    getSelection().selectAllChildren(text);
    copied = document.execCommand("copy");
  }
  button.textContent = copied ? "Copied" : "Selected";
  setTimeout(() => button.textContent = "Copy", 1500);
});
