// On a phone, a page's tabs scroll. This brings the current one to the middle.
const middle = (element) => {
  const { x, width } = element.getBoundingClientRect();
  return x + width / 2;
};

function showCurrent() {
  for (const tab of document.querySelectorAll(".tabs.ruled > [aria-current]")) {
    tab.parentElement.scrollBy(middle(tab) - middle(tab.parentElement), 0);
  }
}

showCurrent();
matchMedia("(orientation: portrait)").addEventListener("change", showCurrent);
