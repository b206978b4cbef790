function fail() {
  throw new Error("a loose wire");
}

export const pages = { shaky: { show: fail } };
export const panels = { guild: fail };
