"""Prints a Rust library that uses every public item of some crates, given their rustdoc JSON.

It calls each function with the declared types, takes each struct and enum apart, implements each trait and relies on
each impl. So it stops compiling when a later version would break any user's program, and the compiler says where.
"""

import json
import sys
from typing import Any, Iterator

Node = dict[str, Any]

# The compiler's own markers, which no stable program can name.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}


def variant(node: Node | str) -> tuple[str, Any]:
    """The tag and the content of one of rustdoc's enums."""
    return (node, None) if isinstance(node, str) else next(iter(node.items()))


def angled(parts: list[str]) -> str:
    return f"<{', '.join(parts)}>" if parts else ""


class Crate:
    """One crate's JSON, and its types and signatures as Rust text."""

    # For every crate, where users find an item, by where it is defined.
    public: dict[tuple[str, ...], str] = {}

    def __init__(self, file: str) -> None:
        with open(file, encoding="utf-8") as text:
            self.json = json.load(text)
        self.own_type = ""  # What `Self` stands for.
        self.elided = ""  # The lifetime to write where the source has none.
        root = self.item(self.json["root"])
        self.exports = list(self.walk(root, root["name"]))
        for path, key in self.exports:
            self.public.setdefault(self.home(key), path)

    def item(self, key: int) -> Node:
        return self.json["index"].get(str(key))

    def home(self, key: int) -> tuple[str, ...]:
        return tuple(self.json["paths"][str(key)]["path"])

    def walk(self, module: Node, prefix: str) -> Iterator[tuple[str, int]]:
        for key in module["inner"]["module"]["items"]:
            name = self.item(key)["name"]
            if use := self.item(key)["inner"].get("use"):
                key, name = use["id"], use["name"]
            path = prefix if use and use["is_glob"] else f"{prefix}::{name}"
            if self.item(key) and "module" in self.item(key)["inner"]:
                yield from self.walk(self.item(key), path)
            else:
                yield path, key

    def path(self, node: Node, bindings: tuple[str, ...] = ()) -> str:
        home = self.home(node["id"])
        if home[0] in ("core", "alloc", "std"):
            name = f"std::{home[1]}::{home[-1]}"
        elif home[0].startswith("serde"):
            name = f"serde::{home[1]}::{home[-1]}"
        else:
            name = self.public[home]
        match variant(node["args"] or "none"):
            case "parenthesized", call:
                return f"{name}({', '.join(map(self.type, call['inputs']))}) -> {self.type(call['output'])}"
            case "angle_bracketed", args:
                fixed = [f"{c['name']} = {self.type(c['binding']['equality'])}" for c in args["constraints"]]
                return name + angled([*map(self.type, args["args"]), *fixed, *bindings])
        return name + angled([*bindings])

    def type(self, node: Node | None) -> str:
        match variant(node or {"tuple": []}):
            case "type", inner:
                return self.type(inner)
            case "generic", "Self":
                return self.own_type
            case "lifetime" | "outlives", "'_":
                return self.elided or "'_"
            case "primitive" | "generic" | "lifetime" | "outlives", name:
                return name
            case "const", value:
                return value["expr"]
            case "resolved_path", path:
                return self.path(path)
            case "tuple", parts:
                return f"({''.join(self.type(part) + ', ' for part in parts)})"
            case "slice", inner:
                return f"[{self.type(inner)}]"
            case "array", array:
                return f"[{self.type(array['type'])}; {array['len']}]"
            case "borrowed_ref", ref:
                return f"&{ref['lifetime'] or self.elided} {'mut ' * ref['is_mutable']}{self.type(ref['type'])}"
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", dyn:
                return f"(dyn {' + '.join(self.path(each['trait']) for each in dyn['traits'])})"
            case "trait_bound", bound:
                return "?" * (bound["modifier"] == "maybe") + self.path(bound["trait"])
            case "use", captures:
                return f"use<{', '.join(variant(capture)[1] for capture in captures)}>"
        raise NotImplementedError(node)

    def bounds(self, bounds: list[Node]) -> str:
        return " + ".join(map(self.type, bounds))

    def generics(self, *scopes: Node) -> tuple[list[str], str]:
        """The parameters to declare, and their `where` clause."""
        names, rules = [], []
        for scope in scopes:
            for parameter in scope["params"]:
                kind, about = variant(parameter["kind"])
                if kind == "const":
                    names.append(f"const {parameter['name']}: {self.type(about['type'])}")
                elif not about.get("is_synthetic"):  # An `impl Trait` argument is written in its place.
                    names.append(f"{parameter['name']}: {self.bounds(about.get('bounds', []))}")
            for rule in (each["bound_predicate"] for each in scope["where_predicates"]):
                rules.append(f"{self.type(rule['type'])}: {self.bounds(rule['bounds'])}")
        return sorted(names, key=lambda name: name[0] != "'"), f"where {', '.join(rules)}"

    def uses(self, path: str, key: int) -> Iterator[str]:
        """Items that each compile only while this export is as it was."""
        yield f"use {path};"
        if not (item := self.item(key)):
            return  # It comes from another of the crates, and is checked there.
        kind, about = variant(item["inner"])
        self.own_type = path
        match kind:
            case "function":
                yield self.call(path, about)
            case "constant" | "static":
                yield self.constant(path, about)
            case "type_alias":
                yield from self.alias(path, about)
            case "trait":
                yield from self.trait(path, about)
            case "struct" | "enum":
                yield from self.shape(path, item)
                for impl in about["impls"]:
                    yield from self.impl(self.item(impl)["inner"]["impl"])
            case _:
                raise NotImplementedError(item)

    def constant(self, path: str, about: Node) -> str:
        return f"const fn read() {{ let _: &{self.type(about['type'])} = &{path}; }}"

    def alias(self, path: str, about: Node) -> Iterator[str]:
        parameters = about["generics"]["params"]
        defaults = {each["name"]: variant(each["kind"])[1].get("default") for each in parameters}
        every = angled([*defaults])
        yield f"fn same{every}(it: {path}{every}) -> {self.type(about['type'])} {{ it }}"
        needed = angled([name for name, default in defaults.items() if not default])
        filled = angled([self.type(default) if default else name for name, default in defaults.items()])
        yield f"fn same{needed}(it: {path}{needed}) -> {path}{filled} {{ it }}"

    def call(self, path: str, function: Node, *scopes: Node) -> str:
        names, rules = self.generics(*scopes, function["generics"])
        inputs = function["sig"]["inputs"]
        types = [self.type(kind) for _, kind in inputs]
        # Outside its impl, a result that borrows from `self` must say so.
        if inputs and inputs[0][0] == "self" and types[0].startswith("& "):
            names, types[0], self.elided = ["'this", *names], f"&'this{types[0][1:]}", "'this"
        result, self.elided = self.type(function["sig"]["output"]), ""
        arguments = [f"a{index}" for index in range(len(types))]
        declared = ", ".join(f"{name}: {kind}" for name, kind in zip(arguments, types))
        const = "const " * function["header"]["is_const"]
        return f"{const}fn call{angled(names)}({declared}) -> {result} {rules} {{ {path}({', '.join(arguments)}) }}"

    def trait(self, path: str, about: Node) -> Iterator[str]:
        methods = {item["name"]: item["inner"]["function"] for item in map(self.item, about["items"])}
        self.own_type = "Self"
        written = {}
        for name, method in methods.items():
            names, rules = self.generics(method["generics"])
            inputs = [f"{'self' if n == 'self' else '_'}: {self.type(kind)}" for n, kind in method["sig"]["inputs"]]
            result = self.type(method["sig"]["output"])
            written[name] = f"fn {name}{angled(names)}({', '.join(inputs)}) -> {result} {rules} {{ loop {{}} }}"
        required = [name for name, method in methods.items() if not method["has_body"]]
        for names in required, methods:
            yield f"struct Own; impl {path} for Own {{ {' '.join(written[name] for name in names)} }}"
        if about["is_dyn_compatible"]:
            yield f"fn take(_: &dyn {path}) {{}}"

    def shape(self, path: str, item: Node) -> Iterator[str]:
        kind, about = variant(item["inner"])
        names, rules = self.generics(about["generics"])
        whole = path + angled([parameter["name"] for parameter in about["generics"]["params"]])
        if kind == "struct":
            arms = [self.arm(path, item)]
        else:
            cases = [self.item(key) for key in about["variants"]]
            arms = [self.arm(f"{path}::{case['name']}", case) for case in cases]
            arms += ["_ => {}"] * (about["has_stripped_variants"] or "non_exhaustive" in item["attrs"])
            if all(case["inner"]["variant"]["kind"] == "plain" for case in cases):
                number = -1
                for case in cases:
                    stated = case["inner"]["variant"]["discriminant"]
                    number = int(stated["value"]) if stated else number + 1
                    yield f"const _: () = assert!({path}::{case['name']} as i128 == {number});"
        yield f"fn take{angled(names)}(it: &{whole}) {rules} {{ match it {{ {' '.join(arms)} }} }}"

    def arm(self, path: str, item: Node) -> str:
        """A pattern with no `..` where users could write one, which any new field then breaks."""
        _, fields = variant(variant(item["inner"])[1]["kind"])
        keys = fields["fields"] if isinstance(fields, dict) else fields or []
        hidden = fields["has_stripped_fields"] if isinstance(fields, dict) else None in keys
        public = [self.item(key) for key in keys if key is not None]
        pattern = "".join(f"{field['name']}: f{field['name']}, " for field in public)
        rest = ".." * (hidden or "non_exhaustive" in item["attrs"])
        types = "".join(f"let _: &{self.type(f['inner']['struct_field'])} = f{f['name']}; " for f in public)
        return f"{path} {{ {pattern}{rest} }} => {{ {types}}}"

    def impl(self, impl: Node) -> Iterator[str]:
        trait = impl["trait"]
        if impl["blanket_impl"] or impl["is_negative"] or trait and self.home(trait["id"])[-1] in UNSTABLE_TRAITS:
            return
        self.own_type = self.type(impl["for"])
        members = [(item["name"], *variant(item["inner"])) for item in map(self.item, impl["items"])]
        if trait:
            types = tuple(f"{name} = {self.type(about['type'])}" for name, kind, about in members if kind == "assoc_type")
            names, rules = self.generics(impl["generics"])
            self.elided = "'any"
            bound, self.elided = self.path(trait, types), ""
            names.insert(0, "'any")
            yield f"fn holds{angled(names)}(it: {self.own_type}) -> impl {bound} {rules} {{ it }}"
            return
        for name, kind, about in members:
            path = f"<{self.own_type}>::{name}"
            yield self.call(path, about, impl["generics"]) if kind == "function" else self.constant(path, about)


def main() -> None:
    crates = [Crate(file) for file in sys.argv[1:]]
    print("#![allow(warnings)]")
    for crate in crates:
        uses = [use for path, key in crate.exports for use in crate.uses(path, key)]
        print(f"{crate.exports[0][0].split('::')[0]}: {len(crate.exports)} exports, {len(uses)} uses", file=sys.stderr)
        for use in uses:
            print(f"const _: () = {{ {use} }};")


if __name__ == "__main__":
    main()
