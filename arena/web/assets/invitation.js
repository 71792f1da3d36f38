// Show how guests get into a room: its code, a short address and a QR code.
/** @import { Invitation } from "./messages.js" */
import { byId, setText, typedById } from "./dom.js";

const RETRY_MS = 3000;

/**
 * Fills in invitation.html, and tries again for as long as the page shows that code.
 * @param {URL} home The player's page. Only the browser knows it, since a proxy may add a path.
 * @param {string} code
 */
export async function showInvitation(home, code) {
  const canvas = typedById("qr", HTMLCanvasElement);
  setText(byId("code"), code);
  canvas.hidden = byId("address").hidden = byId("unreachable").hidden = true;
  const asked = new URL(`invitation.json?address=${encodeURIComponent(`${home}#${code}`)}`, home);
  while (byId("code").textContent === code) {
    /** @type {Invitation | null} */
    const invitation = await fetch(asked).then((reply) => reply.json()).catch(() => null);
    if (invitation && byId("code").textContent === code) {
      const [server] = (invitation.address ?? "").replace(/^http:\/\//, "").split("#");
      byId("address").replaceChildren(server, document.createElement("wbr"), `#${code}`);
      byId("address").hidden = !server;
      byId("unreachable").hidden = Boolean(server);
      drawQr(canvas, invitation.qr);
      return invitation.address;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return null;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} rows
 */
function drawQr(canvas, rows) {
  const pen = canvas.getContext("2d");
  canvas.hidden = !rows.length;
  canvas.width = canvas.height = rows.length;
  rows.forEach((row, y) => [...row].forEach((square, x) => {
    if (!pen) return;
    pen.fillStyle = square === "1" ? "#000" : "#fff";
    pen.fillRect(x, y, 1, 1);
  }));
}
