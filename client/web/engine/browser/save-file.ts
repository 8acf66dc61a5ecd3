/** Offers `blob` as a download. */
export function saveFile(blob: Blob, filename: string): void {
  Object.assign(document.createElement('a'), { href: URL.createObjectURL(blob), download: filename }).click();
}
