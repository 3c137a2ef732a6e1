// Keeps times such as "in 30 seconds" running, as Discord does. simcord's page writes each once.
const words = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });
const relative = /^(in \d|now$|yesterday$|tomorrow$)| ago$/;
const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

setInterval(() => {
  for (const time of document.querySelectorAll("time.discord-timestamp")) {
    if (!relative.test(time.textContent)) continue;
    const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
    const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? units.at(-1);
    const text = words.format(Math.round(seconds / size), unit);
    if (text !== time.textContent) time.textContent = text;
  }
}, 250);

// Pictures reload whenever a message is redrawn. Unless they keep their size meanwhile, the channel
// jumps, which closes an open menu.
const style = new CSSStyleSheet();
style.replaceSync(`
  .custom-emoji { display: inline-block; overflow: hidden; color: transparent; }
  .gallery-image { aspect-ratio: auto 750 / 560; color: transparent; }
`);
document.adoptedStyleSheets.push(style);

// The page follows the channel only while it is scrolled to the very end, so a reply could land
// off screen. Discord always shows the reply to your own command.
let newest = 0n;
new MutationObserver(() => {
  const last = [...document.querySelectorAll("article[data-message-id]")].at(-1);
  if (!last || BigInt(last.dataset.messageId) <= newest) return;
  newest = BigInt(last.dataset.messageId);
  requestAnimationFrame(() => last.scrollIntoView({ block: "end" }));
}).observe(document.body, { childList: true, subtree: true });

// Without the key at the end of its address, the page only says "Unavailable channel".
const help = document.createElement("p");
help.role = "alert";
help.textContent =
  "This address lacks its key. Open the whole address that cheatdice demo printed in the terminal.";
Object.assign(help.style, {
  position: "fixed", inset: "30% 10% auto", zIndex: 99, padding: "1em",
  background: "#f5c542", color: "#1e1f22",
});
setInterval(() => {
  if (document.body.innerText.includes("Unavailable channel")) document.body.append(help);
  else help.remove();
}, 1500);
