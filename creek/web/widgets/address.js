export default {
  template: `<span hidden></span>`,
  emits: ["back"],
  mounted() {
    window.addEventListener("popstate", () => this.$emit("back", location.search.slice(1)));
  },
  methods: {
    follow(query) {
      const search = query && `?${query}`;
      if (search !== location.search) history.pushState(null, "", location.pathname + search);
    },
  },
};
