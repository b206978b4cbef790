/** Writes a cap into the text of `ledger.toml`, and leaves its comments and other caps as they are. */

/**
 * It knows the form that the file's own example has. Any other that clashes is refused by the rules' check.
 * @param {string} text @param {string} account @param {string} asset @param {number} most
 */
export function withCap(text, account, asset, most) {
  const start = `caps."${account}" = {`;
  const lines = text.trimEnd().split("\n");
  const at = lines.findIndex((line) => line.startsWith(start) && line.includes("}"));
  if (at < 0) return [...lines, `${start} ${asset} = ${most} }`, ""].join("\n");

  const end = lines[at].indexOf("}");
  const caps = lines[at]
    .slice(start.length, end)
    .split(",")
    .map((each) => each.trim());
  const others = caps.filter((each) => each && each.split("=")[0].trim() !== asset);
  lines[at] = `${start} ${[...others, `${asset} = ${most}`].join(", ")} ${lines[at].slice(end)}`;
  return [...lines, ""].join("\n");
}
