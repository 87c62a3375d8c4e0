// Draws the tree that view.py sends, and reports what is done to it. Text is only ever given to Vue as text.
import { h } from "vue";

const TYPING = Infinity;
const PAUSE = 450; // milliseconds after which a number that is being typed counts
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function pointOf(event) {
  const map = event.currentTarget.closest("svg");
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM().inverse());
  return [x, y];
}

// A field does not call up a tablet's keyboard, and an "idle" button takes the focus only when nothing has it.
function focus({ el }) {
  const wanted = el.dataset.focus === "idle" ? document.activeElement === document.body : matchMedia("(pointer: fine)").matches;
  if (wanted) el.focus({ preventScroll: true });
}

export default {
  props: { tree: String, uploads: String, heard: Number },
  emits: ["act"],
  data: () => ({ stroke: null }), // what the pointer drags or draws: its node's key, from, to, and when it was sent
  computed: {
    root() {
      return JSON.parse(this.tree);
    },
  },
  created() {
    this.sent = 0;
  },
  mounted() {
    this.follow("replaceState");
    addEventListener("popstate", () => location.reload());
    addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || event.target.waits === TYPING) return;
      event.preventDefault();
      document.getElementById(event.shiftKey ? "redo" : "undo")?.click();
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      const input = this.$el.querySelector("input[type=file]");
      if (input) this.upload(input, event.dataTransfer.files);
    });
  },
  updated() {
    this.follow("pushState");
  },
  methods: {
    send(key, ...values) {
      this.$emit("act", { key, values, number: ++this.sent });
      return this.sent;
    },
    follow(how) {
      const { "data-address": address, "data-title": title, lang } = this.root[1];
      document.title = title;
      document.documentElement.lang = lang;
      if (address === location.pathname + location.search) return;
      history[how](null, "", address);
      scrollTo(0, 0);
    },
    async upload(input, files) {
      const key = input.dataset.key;
      for (const [number, file] of [...files].entries()) {
        if (file.size > Number(input.dataset.most)) this.send(key, file.name);
        else await fetch(`${this.uploads}?${new URLSearchParams({ key, name: file.name, number })}`, { method: "POST", body: file });
      }
      input.value = "";
    },
    // A field keeps what was typed in it until the server has heard of it.
    field(key, { value, checked, ...attributes }, handled) {
      const show = ({ el }) => {
        if ((el.waits ?? 0) > this.heard) return;
        if (el.type === "checkbox") el.checked = Boolean(checked);
        else if (el.value !== String(value ?? "")) el.value = value ?? "";
      };
      if (!handled) return { ...attributes, onVnodeMounted: show };
      const commit = ({ target }) => {
        clearTimeout(target.timer);
        target.waits = target.validity.badInput ? TYPING : this.send(key, target.type === "checkbox" ? target.checked : target.value);
      };
      const onInput = ({ target }) => {
        target.waits = TYPING;
        clearTimeout(target.timer);
        if (["search", "textarea"].includes(target.type)) commit({ target });
        else if (target.type === "number" && target.value) target.timer = setTimeout(commit, PAUSE, { target });
      };
      const onBlur = ({ target }) => {
        if (target.waits === TYPING) target.waits = 0;
      };
      return { ...attributes, onVnodeMounted: show, onVnodeUpdated: show, onInput, onChange: commit, onBlur };
    },
    strokeOf(key) {
      return this.stroke?.key === key && this.stroke.sent > this.heard ? this.stroke : null;
    },
    pointer(key) {
      const isHeld = () => this.strokeOf(key)?.sent === TYPING;
      return {
        onPointerdown: (event) => {
          event.stopPropagation();
          event.currentTarget.setPointerCapture(event.pointerId);
          this.stroke = { key, from: pointOf(event), to: pointOf(event), sent: TYPING };
        },
        onPointermove: (event) => isHeld() && (this.stroke.to = pointOf(event)),
        onPointerup: () => isHeld() && (this.stroke.sent = this.send(key, { from: this.stroke.from, to: this.stroke.to })),
        onPointercancel: () => (this.stroke = null),
      };
    },
    token(key, attributes) {
      const { from, to } = this.strokeOf(key) ?? {};
      const onKeydown = (event) => {
        if (!(event.key in ARROWS || event.key === "Enter")) return;
        event.preventDefault();
        this.send(key, { step: ARROWS[event.key] ?? [0, 0] });
      };
      return { ...attributes, ...this.pointer(key), onKeydown, transform: from && `translate(${to[0] - from[0]} ${to[1] - from[1]})` };
    },
    sketch(key, tool) {
      const { from, to } = this.strokeOf(key) ?? {};
      if (!from) return null;
      if (tool === "place") return h("circle", { class: "sketch", cx: from[0], cy: from[1], r: Math.hypot(to[0] - from[0], to[1] - from[1]) });
      return h("line", { class: "sketch", x1: from[0], y1: from[1], x2: to[0], y2: to[1] });
    },
    behaviour(tag, attributes, key, handled) {
      if (attributes.type === "file") return { ...attributes, "data-key": key, onChange: ({ target }) => this.upload(target, target.files) };
      if (["input", "select", "textarea"].includes(tag)) return this.field(key, attributes, handled);
      if (tag === "details") {
        const { open, ...others } = attributes; // the server opens one, and only its reader closes it
        const show = ({ el }) => {
          if (open && !el.asked) el.open = true;
          el.asked = open;
        };
        return { ...others, onVnodeMounted: show, onVnodeUpdated: show };
      }
      if (!handled) return attributes;
      if (tag === "g") return this.token(key, attributes);
      if (tag === "svg") return { ...attributes, ...this.pointer(key) };
      if (tag !== "form") return { ...attributes, onClick: () => this.send(key) };
      const onSubmit = (event) => {
        event.preventDefault();
        this.send(key, Object.fromEntries(new FormData(event.target, event.submitter)));
      };
      return { ...attributes, onSubmit };
    },
    drawn(node, above) {
      if (typeof node === "string") return node;
      const [tag, attributes, children, name, handled] = node;
      const key = `${above}/${name}`;
      const inner = children.map((child) => this.drawn(child, key));
      if (tag === "svg") inner.push(this.sketch(key, attributes["data-tool"]));
      const props = { ...this.behaviour(tag, attributes, key, handled), key: name };
      if ("data-focus" in attributes) props.onVnodeMounted = [props.onVnodeMounted ?? [], focus].flat();
      if ("data-show" in attributes) props.onVnodeMounted = ({ el }) => el.scrollIntoView({ block: "nearest" });
      return h(tag, props, inner);
    },
  },
  render() {
    return this.drawn(this.root, "");
  },
};
