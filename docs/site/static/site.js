// Following a link within the page closes the contents, which would otherwise cover it.
const contents = document.getElementById("contents");
contents.addEventListener("click", (event) => {
  if (event.target.closest("a")) contents.hidePopover?.();
});
// It opens at the current page, however long the list.
function showCurrentPage() {
  const current = contents.querySelector("[aria-current]");
  if (current) contents.scrollTop = current.offsetTop - contents.clientHeight / 4;
}
contents.addEventListener("toggle", showCurrentPage);
showCurrentPage();
