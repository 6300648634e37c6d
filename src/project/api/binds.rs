//! `Binds.Cache`, which a cook writes. It has no parents, enums or delegates, and nothing that is bound by hand.

use super::declarations::{self, ApiDeclarations, Owner};
use super::function::{Function, Parameter};
use crate::project::wire::Archive;
use crate::syntax::Container;
use crate::syntax::ast::{self, View, text_of};

/// The file has no magic number or version, so each layout is tried, and the right one ends on the last byte.
#[derive(Clone, Copy)]
enum Layout {
    SinceLate2024,
    Early2024,
}

struct Type {
    name: String,
    is_struct: bool,
    methods: Vec<Method>,
    properties: Vec<Property>,
}

struct Property {
    /// With an accessor it is only the type. It is empty where that is unknown.
    declaration: String,
    accessor: String,
}

struct Method {
    declaration: String,
    is_static_in_unreal: bool,
    is_static_in_script: bool,
    is_global: bool,
    is_no_property: bool,
    /// Indices of parameters, or -1.
    world_context: i32,
    class_parameter: i32,
    /// The type or namespace of a static function.
    class_name: String,
}

/// `None` if the bytes are no whole cache of Unreal 5.
pub(crate) fn read(bytes: &[u8]) -> Option<ApiDeclarations> {
    let types = read_types(bytes, Layout::SinceLate2024).or_else(|| read_types(bytes, Layout::Early2024))?;
    let mut api = ApiDeclarations::default();
    for ty in &types {
        api.add_type(&ty.name, ty.is_struct, &[], None);
        for property in ty.properties.iter().filter(|property| !property.declaration.is_empty()) {
            add_property(&mut api, &Owner::Type(ty.name.clone()), property);
        }
        for method in &ty.methods {
            match function_of(method) {
                Some(function) => api.add_function(&owner_of(ty, method), &function),
                None => api.left_out += 1,
            }
        }
    }
    Some(api)
}

fn read_types(bytes: &[u8], layout: Layout) -> Option<Vec<Type>> {
    let mut archive = Archive(bytes);
    let mut types = archive.array(|archive| read_type(archive, layout, true))?;
    types.extend(archive.array(|archive| read_type(archive, layout, false))?);
    if archive.0.is_empty() && !types.is_empty() { Some(types) } else { None }
}

fn read_type(archive: &mut Archive<'_>, layout: Layout, is_struct: bool) -> Option<Type> {
    let (name, _path) = (archive.string()?, archive.string()?);
    let methods = if is_struct { Vec::new() } else { archive.array(|archive| read_method(archive, layout))? };
    Some(Type { name, is_struct, methods, properties: archive.array(|archive| read_property(archive, layout))? })
}

fn read_property(archive: &mut Archive<'_>, layout: Layout) -> Option<Property> {
    // The engine marks a `TObjectPtr` with a word that script does not have.
    let (declaration, _unreal_name) = (archive.string()?.replace(" unresolved_object", ""), archive.string()?);
    for _flag in 0..5 {
        archive.bool()?;
    }
    let accessor = archive.string()?;
    match layout {
        Layout::SinceLate2024 => _ = (archive.bool()?, archive.bool()?),
        Layout::Early2024 => _ = (archive.i32()?, archive.i32()?, archive.i32()?),
    }
    Some(Property { declaration, accessor })
}

fn read_method(archive: &mut Archive<'_>, layout: Layout) -> Option<Method> {
    let (declaration, _unreal_name) = (archive.string()?, archive.string()?);
    let (is_static_in_unreal, is_static_in_script, is_global) = (archive.bool()?, archive.bool()?, archive.bool()?);
    let (is_no_property, _is_trivial) = (archive.bool()?, archive.bool()?);
    let (world_context, class_parameter) = match layout {
        Layout::SinceLate2024 => (archive.i8()?.into(), archive.i8()?.into()),
        Layout::Early2024 => (archive.i32()?, -1),
    };
    let (class_name, _script_name) = (archive.string()?, archive.string()?);
    Some(Method {
        declaration,
        is_static_in_unreal,
        is_static_in_script,
        is_global,
        is_no_property,
        world_context,
        class_parameter,
        class_name,
    })
}

fn add_property(api: &mut ApiDeclarations, owner: &Owner, Property { declaration, accessor }: &Property) {
    if !accessor.is_empty() {
        return api.add_variable(owner, declaration.trim_end_matches('&'), accessor);
    }
    let parts = declarations::parse(&format!("{declaration};"), Some(Container::Class), |node| {
        let field = ast::VariableDeclaration::of(node)?.declarators().next()?;
        Some((field.ty()?.text().to_owned(), field.name()?.text().to_owned()))
    });
    match parts {
        Some((ty, name)) => api.add_variable(owner, &ty, &name),
        None => api.left_out += 1,
    }
}

fn owner_of(ty: &Type, method: &Method) -> Owner {
    if !method.is_static_in_unreal {
        Owner::Type(ty.name.clone())
    } else if !method.is_static_in_script {
        Owner::Type(method.class_name.clone())
    } else if method.is_global {
        Owner::Global
    } else {
        Owner::Namespace(method.class_name.clone())
    }
}

fn function_of(method: &Method) -> Option<Function> {
    let mut function = declarations::parse(&format!("{} {{}}", method.declaration), Some(Container::Class), |node| {
        let syntax = ast::Function::of(node)?;
        let parameter = |parameter: ast::Parameter<'_>| Parameter {
            ty: text_of(parameter.ty()).to_owned(),
            name: text_of(parameter.name()).to_owned(),
            default: parameter.default().map(|default| default.text().to_owned()),
        };
        Some(Function {
            result: syntax.result()?.text().to_owned(),
            name: syntax.name()?.text().to_owned(),
            parameters: syntax.parameters().map(parameter).collect(),
            is_const: syntax.has_attribute("const"),
            may_be_property: !method.is_no_property,
            meta: Vec::new(),
        })
    })?;
    function.follow_class_of(method.class_parameter);
    // Script does not pass the world context.
    let mut index = -1;
    function.parameters.retain(|parameter| {
        index += 1;
        index != method.world_context && parameter.default.as_deref() != Some("__WorldContext")
    });
    Some(function)
}
