// Markup from the server. A new rendering keeps what was unfolded, and where the focus was.
export default {
  template: `<div @click="clicked"></div>`,
  emits: ["act"],
  props: { markup: String },
  mounted() {
    this.$el.innerHTML = this.markup;
  },
  watch: {
    markup() {
      const all = (selector) => [...this.$el.querySelectorAll(selector)];
      const opened = new Set(all("details[data-key][open]").map((fold) => fold.dataset.key));
      const scrolled = this.$el.querySelector(".scrolls")?.scrollLeft;
      const focused = this.$el.contains(document.activeElement) && document.activeElement;
      this.$el.innerHTML = this.markup;
      for (const fold of all("details[data-key]")) fold.open ||= opened.has(fold.dataset.key);
      if (scrolled) this.$el.querySelector(".scrolls")?.scrollTo({ left: scrolled });
      if (!focused) return;
      const alike = all("[data-act]:enabled").filter((act) => act.dataset.act === focused.dataset.act);
      const next = alike.find((act) => act.textContent === focused.textContent) ?? alike[0];
      (next ?? document.querySelector("[role=combobox]"))?.focus({ preventScroll: true });
    },
  },
  methods: {
    clicked(event) {
      const act = event.target.closest("[data-act]");
      if (act) this.$emit("act", act.dataset.act, act.dataset.value);
    },
  },
};
