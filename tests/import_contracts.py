"""The import-linter contract that holds the plugin boundary. pyproject.toml configures it."""

from importlinter import Contract, ContractCheck, fields, output


class AllowedImportsContract(Contract):
    """`importer` may import, of `provider`, only the modules in `allowed_modules`."""

    importer = fields.StringField()
    provider = fields.StringField()
    allowed_modules = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        internal_modules = graph.find_descendants(self.provider) - set(self.allowed_modules)
        violations = sorted(
            (module, imported)
            for module in {self.importer, *graph.find_descendants(self.importer)}
            for imported in graph.find_modules_directly_imported_by(module) & internal_modules
        )
        return ContractCheck(kept=not violations, metadata={"violations": violations})

    def render_broken_contract(self, check):
        for module, imported in check.metadata["violations"]:
            output.print_error(f"{module} imports {imported}, which is not in allowed_modules.")
