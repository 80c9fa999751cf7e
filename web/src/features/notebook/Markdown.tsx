import MarkdownIt from "markdown-it";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { loadPicture } from "../../state/notebookApi";
import "./notebook.css";

const OWN_PICTURE = /^picture:([0-9a-f]{32})$/;
const WEB_LINK = /^(https?:\/\/|mailto:)/i;

// With `html` off, the only tags in its output are its own.
const renderer = new MarkdownIt({ html: false, linkify: true, breaks: true });
renderer.validateLink = (url) => WEB_LINK.test(url) || OWN_PICTURE.test(url);
const { escapeHtml } = renderer.utils;

renderer.renderer.rules.link_open = (tokens, index, options, _, self) => {
  const link = tokens[index]!;
  if (!WEB_LINK.test(String(link.attrGet("href")))) return "<a>";
  link.attrSet("target", "_blank");
  link.attrSet("rel", "noopener noreferrer");
  return self.renderToken(tokens, index, options);
};

// No picture has a `src` here, so that the browser fetches nothing by itself.
renderer.renderer.rules.image = (tokens, index) => {
  const image = tokens[index]!;
  const address = String(image.attrGet("src"));
  const id = OWN_PICTURE.exec(address)?.[1];
  return id
    ? `<img data-picture="${id}" alt="${escapeHtml(image.content)}">`
    : `<small>(A picture from another site is not shown: ${escapeHtml(address)})</small>`;
};

// The page's security policy forbids the `style` attribute, with which a column would be aligned.
renderer.renderer.rules.th_open = renderer.renderer.rules.td_open = (tokens, index) => {
  const cell = tokens[index]!;
  const side = /left|center|right/.exec(String(cell.attrGet("style")))?.[0] ?? "left";
  return `<${cell.tag} data-align="${side}">`;
};

/** Shows a page's text. */
export function Markdown({ text }: { text: string }) {
  const box = useRef<HTMLDivElement>(null);
  const html = useMemo(() => renderer.render(text), [text]);
  useLayoutEffect(() => {
    for (const image of box.current!.querySelectorAll("img"))
      loadPicture(image.dataset.picture!).then(
        (url) => (image.src = url),
        () => image.replaceWith(`(The picture “${image.alt}” cannot be shown.)`),
      );
  }, [html]);
  return <div ref={box} class="markdown" dangerouslySetInnerHTML={{ __html: html }} />;
}
