"use strict";

/** Files that a page makes for its reader. */
const TourFiles = {
  /**
   * @param {string} name
   * @param {Blob} blob
   */
  save(name, blob) {
    const href = URL.createObjectURL(blob);
    TourPage.make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  /**
   * @param {string} svg A file that gives its width and height.
   * @returns {Promise<Blob>}
   */
  async png(svg) {
    const LONGEST_SIDE = 4096;
    const image = TourPage.make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const scale = Math.min(3, LONGEST_SIDE / Math.max(width, height));
    const canvas = TourPage.make("canvas", {
      width: Math.ceil(width * scale),
      height: Math.ceil(height * scale),
    });
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject())));
  },
};
