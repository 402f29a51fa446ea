export const pixels = {}
