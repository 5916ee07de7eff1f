"""The settings of a document builder. The loading interface of DOM Level 3 is not offered."""

import _unoffered


class Options:
    """The defaults, which are all that expatbuilder accepts."""

    namespaces = 1
    namespace_declarations = external_parameter_entities = external_general_entities = external_dtd_subset = True
    create_entity_ref_nodes = entities = whitespace_in_element_content = cdata_sections = comments = True
    charset_overrides_xml_encoding = True
    validation = validate_if_schema = validate = datatype_normalization = infoset = supported_mediatypes_only = False
    errorHandler = filter = None


for _name in "DOMBuilder", "DOMBuilderFilter", "DOMEntityResolver", "DOMInputSource":
    globals()[_name] = _unoffered.refused_class(__name__, _name, "loading by DOM Level 3")
